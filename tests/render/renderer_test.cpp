#include "render/renderer.h"

#include "planet/clouds.h"
#include "render/headless_context.h"
#include "render/staging.h"
#include "support/support.h"

namespace nebula::test {
namespace {

class Render : public testing::Test {
    HeadlessContext context_;
};

Vec3f color_near(const Image& image, const Camera& camera, const Vec3& point) {
    const Vec3 screen = camera.to_screen(camera.to_view(point));
    return image.at(static_cast<std::size_t>(screen.x + static_cast<double>(image.width) / 2),
                    static_cast<std::size_t>(static_cast<double>(image.height) / 2 - screen.y));
}

Image render(const View& view) {
    return Renderer().picture(view);
}
View staged(const Scene& scene, const StagingOptions& options) {
    const Simulation simulation(scene.system);
    return SystemStage(scene, simulation, options).view(simulation);
}

Scene red_world(double distance) {
    return scene_of(
        "body = [{ name = 'Sun', kind = 'star', mass = 1e6, radius = 1 },\n"
        "{ name = 'Red', mass = 1, radius = 1, color = '#ff0000', orbit = { around = 'Sun', "
        "semi_major_axis = " +
        std::to_string(distance) + " } }]");
}

TEST_F(Render, TheLitSideFacesTheStarAtAnyScale) {
    for (const double distance : {50.0, 5e11}) {
        const Scene scene = red_world(distance);
        const View view = staged(scene, {.width = 200, .height = 200, .focus = 1});
        const Image image = render(view);
        const Vec3 center(distance, 0, 0);
        EXPECT_GT(color_near(image, view.camera, center + Vec3(-1, 0, 0)).r, 0.8);
        EXPECT_THAT(color_near(image, view.camera, center + normalize(Vec3(0.3, -1, 0))).r,
                    testing::AllOf(testing::Gt(0.05), testing::Lt(0.2)));
    }
}

/// A white ball at the origin, seen from +X and lit from far off in `to_light`.
View ball_in_light(const std::string& planet, const Vec3& to_light, double light_size = 0) {
    return {.camera = {.position = {40, 0, 0},
                       .axes = {0, 1, 0, 0, 0, 1, 1, 0, 0},
                       .field_of_view = 4,
                       .width = 200,
                       .height = 200},
            .lights = {{to_light * 1e6, Vec3f(0.5F), light_size * 1e6}},
            .bodies = {{.surface = planet_of("color.gradient = '#fff'\n" + planet)}}};
}

TEST_F(Render, AnEclipseDarkensTheRightSpotWithAPenumbra) {
    const Vec3 to_light(0.8, 0.6, 0);
    View view = ball_in_light("", to_light, 0.01);
    const Image clear = render(view);
    view.bodies.push_back(
        {.surface = view.bodies[0].surface, .position = to_light * 11.0, .radius = 0.3});
    const Image eclipsed = render(view);
    const auto share_at = [&](double height) {
        const Vec3 point = to_light * std::sqrt(1 - height * height) + Vec3(0, 0, height);
        return to_linear({color_near(eclipsed, view.camera, point)}).g /
               to_linear({color_near(clear, view.camera, point)}).g;
    };
    // At 10 radii a light of 0.01 radians blurs the shadow's edge from 0.2 to 0.4.
    EXPECT_LT(share_at(0.15), 0.05);
    EXPECT_NEAR(share_at(0.3), 0.5, 0.15);
    EXPECT_NEAR(share_at(0.45), 1, 0.02);
}

TEST_F(Render, RingsAndPlanetShadeEachOther) {
    const std::string rings =
        "rings = { inner_radius = 1.1, outer_radius = 3, gaps = 0, banding = 0, opacity = 1 }";
    const Vec3 to_light(0.8, 0, 0.6);
    View view = ball_in_light(rings, to_light);
    // The ray to the light from here crosses the equator's plane at 1.53 radii.
    const Vec3 south(std::sqrt(0.75), 0, -0.5);
    EXPECT_LT(color_near(render(view), view.camera, south).g,
              0.85 * color_near(render(ball_in_light("", to_light)), view.camera, south).g);
    view.camera = {.position = {0, 0, 40}, .field_of_view = 8, .width = 200, .height = 200};
    const Image from_above = render(view);
    EXPECT_LT(color_near(from_above, view.camera, {-1.5, 0, 0}).r,
              0.4 * color_near(from_above, view.camera, {1.5, 0, 0}).r);
}

TEST_F(Render, CloudsAreWhereTheCloudFunctionPutsThem) {
    const View view = ball_in_light(
        "clouds = { color = '#f00', height = 0.001, frequency = 0.5, coverage = 0.5 }", {1, 0, 0});
    const Image image = render(view);
    std::vector<Vec3f> directions = random_directions(600);
    std::erase_if(directions, [](const Vec3f& d) { return d.x < 0.6; });
    std::vector<float> opacity(directions.size());
    Clouds(*view.bodies[0].surface->settings().clouds, 0).opacity(directions, opacity);
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3f light = to_linear({color_near(image, view.camera, directions[i])});
        agreeing += (light.g < 0.75F * light.r) == (opacity[i] > 0.5) ? 1 : 0;
    }
    EXPECT_GT(agreeing, directions.size() * 85 / 100);  // Chance would give half.
}

TEST_F(Render, EdgesAreAntialiased) {
    View view =
        stage_planet(planet_of("color.gradient = '#ffffff'"), {.width = 200, .height = 200});
    view.bodies[0].glow = Glow::star;  // Full white to its edge, with a corona of no color.
    const Image image = render(view);
    std::size_t partial = 0;
    for (std::size_t i = 0; i < 40000; ++i) {
        const float value = image.at(i % 200, i / 200).r;
        partial += value > 0.45 && value < 0.95 ? 1 : 0;
    }
    EXPECT_GT(partial, 300U);  // The rim is 540 pixels long.
}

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
    const Scene scene = open_scene(source_path("tests/data/de405-2000.csv"));
    const View view = staged(scene, {});
    const Image image = render(view);
    for (const Body& body : scene.system.bodies) {
        EXPECT_GT(length(color_near(image, view.camera, body.state.position)), 0.4) << body.name;
    }
}

}  // namespace
}  // namespace nebula::test
