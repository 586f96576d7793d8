#include "support/pictures.h"

namespace nebula::test {
namespace {

TEST_F(Render, OrbitsAreDrawnOnlyWhenAskedAndAllInView) {
    const Scene scene = red_world(100);
    View view = staged(scene, {.width = 320, .height = 200, .orbits = true});
    const Image with = render(view);
    view.paths = staged(scene, {}).paths;
    const Image without = render(view);
    for (const Vec3& point : {Vec3(-100, 0, 0), Vec3(0, 100, 0), Vec3(60, -80, 0)}) {
        const Vec3 screen = view.camera.to_screen(view.camera.to_view(point));
        ASSERT_TRUE(std::abs(screen.x) < 160 && std::abs(screen.y) < 100);
        EXPECT_GT(
            color_near(with, view.camera, point).r - color_near(without, view.camera, point).r,
            0.3);
    }
}

TEST_F(Render, EveryPlanetOfTheRealSolarSystemCanBeSeen) {
    const Scene scene = open_scene(disk_sources(), source_path("tests/data/de405-2000.csv"));
    const View view = staged(scene, {});
    const Image image = render(view);
    for (const Body& body : scene.system.bodies) {
        EXPECT_GT(length(color_near(image, view.camera, body.state.position)), 0.4) << body.name;
    }
}

TEST_F(Render, APathIsSmoothAndHiddenOnlyByWhatIsInFront) {
    View view = ball_in_light("", {1, 0, 0});
    view.paths = {{{{2, -2, 0.4}, {2, 2, 0.5}}, color_of(0xff0000)},
                  {{{-2, -2, -0.5}, {-2, 2, -0.5}}, color_of(0xff0000)}};
    Renderer low({.quality = Quality::low});
    low.settle(view);
    for (const Image& image : {render(view), drawn(low, view, nullptr, {.hurried = true})}) {
        const auto redness = [&](const Vec3& point) {
            const Vec3f color = color_near(image, view.camera, point);
            return color.r - color.g;
        };
        EXPECT_GT(redness({2, 0, 0.45}), 0.4);
        EXPECT_LT(redness({-2, 0, -0.5}), 0.02);
        EXPECT_GT(redness({-2, 1.2, -0.5}), 0.4);
        EXPECT_GT(
            count_pixels(image, [](const Vec3f& c) { return c.g == 0 && c.r > 0.1 && c.r < 0.6; }),
            50U);
    }
}

TEST_F(Render, SeenFromAPlanetItsStarGoesAroundIt) {
    const View view = staged(red_world(100), {.orbits = true, .relative_to = {1}});
    ASSERT_EQ(view.paths.size(), 1U);
    for (const Vec3& point : view.paths[0].points)
        EXPECT_NEAR(distance(point, Vec3(100, 0, 0)), 100, 0.1);
    EXPECT_NEAR(std::ranges::max(view.paths[0].points, {}, [](const Vec3& p) { return p.x; }).x,
                200, 0.2);
}

TEST_F(Render, TheOrbitsOfADriftingPairClose) {
    const Scene scene = scene_of(
        "body = [{ name = 'A', mass = 1e6 }, { name = 'B', mass = 1e6, orbit = { around = 'A', "
        "semi_major_axis = 100 } }]");
    const View view = staged(scene, {.orbits = true});
    ASSERT_EQ(view.paths.size(), 2U);
    for (const DrawnPath& path : view.paths) {
        for (const Vec3& point : path.points) EXPECT_NEAR(distance(point, Vec3(50, 0, 0)), 50, 0.1);
    }
}

TEST_F(Render, MarkersStandAtApsidesAndImpacts) {
    const Scene scene = scene_of(
        "body = [{ name = 'Sun', kind = 'star', mass = 1e6, radius = 10, pinned = true },\n"
        "{ name = 'A', mass = 0, orbit = { around = 'Sun', periapsis = 50, apoapsis = 150, "
        "true_anomaly = 90 } },\n"
        "{ name = 'B', mass = 0, position = [0, -80, 0] }]");
    View view = staged(scene, {.width = 400, .height = 300, .orbits = true, .markers = true});
    const std::map<EventKind, Vec3> expected{{EventKind::periapsis, {50, 0, 0}},
                                             {EventKind::apoapsis, {-150, 0, 0}},
                                             {EventKind::impact, {0, -10, 0}}};
    ASSERT_EQ(view.markers.size(), 3U);
    for (const DrawnMarker& marker : view.markers)
        EXPECT_LT(distance(marker.position, expected.at(marker.kind)), 1);
    view.paths.clear();
    view.bodies.clear();
    const Image image = render(view);
    EXPECT_GT(length(color_near(image, view.camera, {50, 0, 0})), 0.8);
    EXPECT_GT(color_near(image, view.camera, {0, -10, 0}).r, 0.8);
}

TEST_F(Render, LabelsStandBesideTheirBodiesInAnyLetters) {
    View view = ball_in_light("", {1, 0, 0});
    view.bodies[0].radius = 0.2;
    const auto labeled = [&](const std::string& text, const Vec3& position) {
        view.labels = {{position, 0.2, text, color_of(0x00ff00)}};
        return render(view);
    };
    const auto is_ink = [](const Vec3f& c) { return c.g > c.r + 0.2; };
    const Image plain = labeled("Zoe", Vec3(0));
    EXPECT_GT(count_pixels(plain, is_ink), 30U);
    EXPECT_FALSE(is_ink(plain.at(100, 100)));
    // Two dots are all that differs.
    EXPECT_THAT(difference(plain, labeled("Zoë", Vec3(0))),
                testing::AllOf(testing::Gt(0), testing::Lt(0.03)));
    EXPECT_EQ(count_pixels(labeled("Behind", {-5, 0, 0}), is_ink), 0U);
}

TEST_F(Render, HoverAndSelectionOutlineABodyOrRingAPoint) {
    const auto is_orange = [](const Vec3f& c) { return c.r > 0.8 && c.b < 0.3; };
    View view = ball_in_light("", {1, 0, 0});
    const Vec3 outside(0, 1.012, 0);
    EXPECT_EQ(color_near(render(view), view.camera, outside), Vec3f(0));
    view.bodies[0].highlight = Highlight::hovered;
    EXPECT_GT(color_near(render(view), view.camera, outside).b, 0.7);
    view.bodies[0].highlight = Highlight::selected;
    const Image selected = render(view);
    EXPECT_TRUE(is_orange(color_near(selected, view.camera, outside)));
    EXPECT_FALSE(is_orange(color_near(selected, view.camera, {0, 0.9, 0})));
    view.bodies[0].radius = 0;
    EXPECT_GT(count_pixels(render(view), is_orange), 20U);
}

}  // namespace
}  // namespace nebula::test
