#include "planet/paint/clouds.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

TEST_F(Render, TheLitSideFacesTheStarAtAnyScale) {
    for (const double distance : {50.0, 5e11}) {
        const Scene scene = red_world(distance);
        View view = staged(scene, {.width = 200, .height = 200, .focus = 1});
        const Image image = render(view);
        const Vec3 center(distance, 0, 0);
        EXPECT_GT(color_near(image, view.camera, center + Vec3(-1, 0, 0)).r, 0.8);
        const Vec3 night = center + normalize(Vec3(0.3, -1, 0));
        EXPECT_LT(color_near(image, view.camera, night).r, 0.06);
        view.fill_light = editing_fill_light;
        EXPECT_THAT(color_near(render(view), view.camera, night).r,
                    testing::AllOf(testing::Gt(0.15), testing::Lt(0.35)));
    }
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

TEST_F(Render, RingsSeenFromWithinTheirPlaneAreGone) {
    const StagingOptions options{.shot = {.from = Vec3(1, 0, 0), .distance = 1.8},
                                 .field_of_view = 90,
                                 .sun = Vec3(1, 0, 0)};
    EXPECT_LT(difference(render(staged(planet_of("[rings]"), options)),
                         render(staged(planet_of(""), options))),
              0.1);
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
    View view = ball_in_light("", {1, 0, 0});
    view.transparent = true;
    for (const int samples : {1, 4}) {
        const Image image = Renderer({.samples = samples}).picture(view);
        const auto partial =
            std::ranges::count_if(image.alpha, [](int alpha) { return alpha > 10 && alpha < 245; });
        EXPECT_GT(partial, 200) << samples;  // The rim is 450 pixels long.
    }
}

TEST_F(Render, TheFilmRollsOffAndOnlyWhatIsBrighterThanWhiteBlooms) {
    View view = ball_in_light("", {1, 0, 0});
    std::vector<float> centers;
    std::vector<float> beside;
    for (const float light : {0.18F, 0.9F, 1.8F, 30.0F}) {
        view.lights[0].color = Vec3f(light);
        const Image image = render(view);
        centers.push_back(to_linear({color_near(image, view.camera, {1, 0, 0})}).g);
        beside.push_back(color_near(image, view.camera, {0, 1.15, 0}).g);
    }
    EXPECT_NEAR(centers[0], 0.18, 0.02);
    EXPECT_GT(centers[2], centers[1] + 0.1);
    EXPECT_LT(centers[2], 0.95);
    EXPECT_GT(centers[3], 0.99);
    EXPECT_EQ(beside[1], 0);
    EXPECT_GT(beside[3], 0.3);
}

TEST_F(Render, EachOfTwoStarsLightsItsSideInItsColor) {
    View view = ball_in_light("", {0, 1, 0});
    view.lights = {{{0, 1e6, 0}, {1, 0, 0}}, {{0, -2e6, 0}, {0, 0, 1}}};
    const Image image = render(view);
    const Vec3f east = color_near(image, view.camera, {0.6, 0.8, 0});
    const Vec3f west = color_near(image, view.camera, {0.6, -0.8, 0});
    EXPECT_GT(east.r, east.b + 0.6);
    EXPECT_GT(west.b, west.r + 0.6);
}

TEST_F(Render, AStarIsDarkerAtItsLimbAndHasACorona) {
    View view = staged(planet_of("color.star = { granulation = 0, spots = 0 }"), {});
    view.exposure = 0.25;  // Too little for bloom.
    const Image image = render(view);
    const auto at = [&](double radii) {
        return color_near(image, view.camera, view.camera.axes[0] * radii).r;
    };
    EXPECT_LT(at(0.97), at(0) - 0.1);
    EXPECT_GT(at(1.1), 0.08);
    EXPECT_GT(at(1.1), at(1.45) + 0.03);
}

TEST_F(Render, LavaGlowsOnTheNightSide) {
    const Image image =
        render(ball_in_light("layer = [{}]\nocean.coverage = 0.5\ncolor.lava = {}", {-1, 0, 0}));
    EXPECT_GT(count_pixels(image, [](const Vec3f& c) { return c.r > 0.5 && c.b < 0.5 * c.r; }),
              1000U);
}

TEST_F(Render, CloudsDriftEastAndShadeTheGround) {
    const std::string clouds =
        "clouds = { color = '#f00', height = 0.1, frequency = 1, coverage = 0.3, drift = 40 }";
    const Vec3 to_light = direction_at(50, 0);
    View view = ball_in_light(clouds, to_light);
    view.bodies[0].days = 0.5;
    const Image drifted = render(view);
    View turned = view;
    turned.bodies[0].days = 0;
    turned.bodies[0].axes = about_pole(20);
    EXPECT_LT(difference(drifted, render(turned)), 0.3);

    // Where the eye's way is clear and the light's is not, the white ground is darker than with no
    // clouds.
    const Image bare = render(ball_in_light("", to_light));
    const Clouds layer(*view.bodies[0].surface->settings().clouds, 0);
    const auto cover = [&](const Vec3& from, const Vec3& way) {
        const Vec3f crossing =
            about_pole(-20) *
            (from + way * (std::sqrt(std::pow(dot(from, way), 2) + 0.21) - dot(from, way))) / 1.1;
        float opacity = 0;
        layer.opacity({&crossing, 1}, {&opacity, 1});
        return opacity;
    };
    std::vector<float> shares;
    for (const Vec3 place : random_directions(40000)) {
        if (place.x < 0.5 || dot(place, to_light) < 0.3 || cover(place, {1, 0, 0}) > 0.1 ||
            cover(place, to_light) < 0.85)
            continue;
        shares.push_back(to_linear({color_near(drifted, view.camera, place)}).r /
                         to_linear({color_near(bare, view.camera, place)}).r);
    }
    ASSERT_GT(shares.size(), 5U);
    std::ranges::sort(shares);
    EXPECT_LT(shares[shares.size() / 2], 0.6);
}

}  // namespace
}  // namespace nebula::test
