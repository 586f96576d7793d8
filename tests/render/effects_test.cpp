
#include "support/pictures.h"

namespace nebula::test {
namespace {

Sky painted_sky(const std::function<Vec3f(const Vec3&)>& color) {
    Bitmap image{720, 360, 3};
    for (int y = 0; y < 360; ++y) {
        for (int x = 0; x < 720; ++x) {
            const Vec3f texel =
                color(direction_at(180 - (x + 0.5) / 2, 90 - (y + 0.5) / 2)) * 65535.0F;
            for (int channel = 0; channel < 3; ++channel)
                image.values.push_back(static_cast<std::uint16_t>(texel[channel]));
        }
    }
    return {.image = std::make_shared<Bitmap>(std::move(image))};
}

View black_hole(double distance, double field_of_view) {
    View view = ball_in_light("", {1, 0, 0});
    view.bodies[0].glow = Glow::black_hole;
    view.bodies[0].color = color_of(0xffa557);
    view.camera.position = {distance, 0, 0};
    view.camera.field_of_view = field_of_view;
    return view;
}

TEST_F(Render, ABlackHolesShadowHasTheSizeThatRelativityGives) {
    for (const double distance : {8.0, 500.0}) {
        // Synge's formula, for an eye at rest.
        const double angle = std::asin(std::sqrt(27.0 / 4 * (1 - 1 / distance)) / distance);
        View view = black_hole(distance, 3 * angle / degree);
        view.sky = painted_sky([](const Vec3& /*direction*/) { return Vec3f(0.8F); });
        const auto dark = static_cast<double>(
            count_pixels(render(view), [](const Vec3f& c) { return c.g < 0.58; }));
        EXPECT_NEAR(std::sqrt(dark / pi), view.camera.focal_length() * std::tan(angle), 0.7)
            << distance;
    }
}

TEST_F(Render, ALightRightBehindABlackHoleBecomesAnEinsteinRing) {
    constexpr double distance = 25;
    View view = black_hole(distance, 50);
    view.sky =
        painted_sky([](const Vec3& d) { return Vec3f(d.x < -std::cos(1.5 * degree) ? 1 : 0); });
    // The bend to third order in 1/b, less the part that would lie behind the eye, undoes the aim.
    double b = 7;
    double angle = 0;
    for (int i = 0; i < 50; ++i) {
        angle = std::asin(b * std::sqrt(1 - 1 / distance) / distance);
        const double bend =
            (1 + std::cos(angle)) / b + 15 * pi / 16 / (b * b) + 16.0 / 3 / (b * b * b);
        b *= std::sqrt(bend / angle);
    }
    const Image image = render(view);
    for (const Vec3& side : {Vec3(0, 1, 0), Vec3(0, -0.6, 0.8)}) {
        const auto at = [&](double share) {
            return color_near(image, view.camera, side * (distance * std::tan(share * angle))).g;
        };
        EXPECT_GT(at(1), 0.6);
        EXPECT_LT(at(0.88), 0.1);
        EXPECT_LT(at(1.12), 0.1);
    }
}

TEST_F(Render, TheFarSideOfADiskIsBentOverTheShadowAndTheApproachingSideIsBrighter) {
    View view = black_hole(60, 24);
    view.bodies[0].disk_radius = 10;
    view.bodies[0].axes = Spin{0, 4, 0}.axes(0);
    view.exposure = 0.3F;
    const Image image = render(view);
    // Unbent, it would reach only 0.7 radii above the center.
    EXPECT_GT(color_near(image, view.camera, {0, 0, 4}).r, 0.4);
    EXPECT_LT(color_near(image, view.camera, {0, 0, 1.5}).r, 0.05);
    EXPECT_GT(color_near(image, view.camera, {0, -5, 0}).g,
              color_near(image, view.camera, {0, 5, 0}).g + 0.1);
}

TEST_F(Render, ABodyInFrontOfABlackHoleIsNotBent) {
    View view = black_hole(40, 20);
    view.bodies.push_back(
        {.surface = planet_of("color.gradient = '#f00'"), .position = {20, 0, 1}, .radius = 0.5});
    const Image bent = render(view);
    view.bodies.erase(view.bodies.begin());
    EXPECT_LT(difference(bent, render(view)), 0.01);
}

TEST_F(Render, ABodyThatPassesABlackHoleIsBentMoreAndMoreWithNoJump) {
    View view = black_hole(60, 40);
    view.bodies.push_back({.surface = planet_of("color.gradient = '#f00'"), .radius = 1});
    std::vector<double> shifts;
    for (int x = 16; x >= -24; x -= 4) {
        view.bodies[1].position = {x, 9, 0};
        const Image image = render(view);
        Vec2 sum(0);
        for (std::size_t column = 100; column < 200; ++column)
            sum += Vec2(column, 1) * (image.at(column, 100).r > 0.2 ? 1.0 : 0.0);
        shifts.push_back(sum.x / sum.y + 0.5 - pixel_of(view.camera, view.bodies[1].position).x);
    }
    // A thin lens puts the image at half of b + sqrt(b^2 + 4 e^2), for an Einstein angle e. Here in
    // the strong field the bend is a fifth more.
    const double past = std::hypot(84, 9) - 60 - 1;
    const double b = 9.0 / 84;
    const double image = (b + std::sqrt(b * b + 4 * 1.2 * 2 * past / (60 * (60 + past)))) / 2;
    EXPECT_NEAR(shifts.back() / ((image - b) * view.camera.focal_length()), 1, 0.15);
    EXPECT_NEAR(shifts[3], 0, 1);
    for (std::size_t i = 1; i < shifts.size(); ++i)
        EXPECT_LT(std::abs(shifts[i] - shifts[i - 1]), shifts.back() / 3) << i;
}

/// A red ball that strikes at time 1, at a speed of 10.
Scene falling_on(const std::string& target) {
    return scene_of(
        "system.gravitational_constant = 0\nbody = [{ name = 'A', mass = 1000, radius = 10, color "
        "= '#00f'" +
        target +
        " },\n"
        "{ name = 'B', mass = 1, radius = 5, color = '#f00', position = [0, 0, 25], velocity = [0, "
        "0, -10] }]");
}

View view_at(const Scene& scene, const std::vector<double>& times) {
    Simulation simulation(scene.system);
    const SystemStage stage(scene, simulation,
                            {.width = 200,
                             .height = 200,
                             .focus = 0,
                             .shot = {.from = Vec3(1, 0, 0.3), .phase = 20, .distance = 16}});
    for (const double time : times) simulation.advance_to(time);
    View view = stage.view(simulation, simulation.take_impacts());
    view.sky.reset();
    return view;
}

TEST_F(Render, AnImpactFlashesBurnsScattersAndEnds) {
    const Scene scene = falling_on("");
    const auto is_white = [](const Vec3f& c) { return std::min({c.r, c.g, c.b}) > 0.95; };
    const auto is_fire = [](const Vec3f& c) { return c.r > 0.6 && c.g > 0.25 && c.b < 0.6 * c.r; };
    EXPECT_EQ(count_pixels(render(view_at(scene, {0.99})), is_fire), 0U);
    EXPECT_GT(count_pixels(render(view_at(scene, {1.03})), is_white), 1000U);
    const View burning = view_at(scene, {2});
    const Image fire = render(burning);
    EXPECT_LT(count_pixels(fire, is_white), 200U);
    EXPECT_GT(count_pixels(fire, is_fire), 500U);
    View ring = burning;
    ring.rocks.clear();
    ring.bodies.clear();
    EXPECT_GT(
        count_pixels(render(ring), [](const Vec3f& c) { return c.b > 0.4 && c.b > c.r + 0.1; }),
        100U);
    ring.explosions.clear();
    ring.rocks = view_at(scene, {3}).rocks;
    EXPECT_GT(count_pixels(render(ring), [](const Vec3f& c) { return c.r > 0.2; }), 100U);
    const View after = view_at(scene, {5.01});
    EXPECT_TRUE(after.explosions.empty() && after.rocks.empty());
    EXPECT_EQ(render(view_at(scene, {0.3, 1.001, 1.7, 2})).bytes, fire.bytes);
}

TEST_F(Render, WhatABlackHoleSwallowsFadesAway) {
    const Scene scene = falling_on(", kind = 'black_hole', disk_radius = 0");
    std::vector<double> lights;
    for (const double time : {0.99, 1.01, 1.5, 2.0, 2.51}) {
        const View view = view_at(scene, {time});
        EXPECT_TRUE(view.explosions.empty());
        lights.push_back(difference(render(view), Image(200, 200)));
    }
    EXPECT_NEAR(lights[1] / lights[0], 1, 0.1);
    EXPECT_TRUE(std::ranges::is_sorted(lights.begin() + 1, lights.end(), std::greater()));
    EXPECT_LT(lights[3], 0.3 * lights[0]);
    EXPECT_EQ(lights[4], 0);
}

TEST_F(Render, RocksAreLumpsThatTumbleAndFromAfarArePoints) {
    View view = ball_in_light("", {1, 0, 0});
    view.bodies.clear();
    view.rocks = {{.radius = 1, .color = color_of(0xffffff), .seed = 5}};
    const auto is_lit = [](const Vec3f& c) { return c.g > 0.1; };
    const Image first = render(view);
    const double ball = pi * std::pow(view.camera.pixel_radius(Vec3(0), 1), 2);
    EXPECT_THAT(static_cast<double>(count_pixels(first, is_lit)) / ball,
                testing::AllOf(testing::Gt(0.25), testing::Lt(0.9)));
    view.rocks[0].turns = 0.3F;
    EXPECT_GT(difference(first, render(view)), 2);
    view.rocks[0].radius = 1e-6;
    EXPECT_THAT(count_pixels(render(view), is_lit),
                testing::AllOf(testing::Gt(0U), testing::Lt(10U)));
}

TEST_F(Render, TheSkyIsSeededAtInfinityAndHasABand) {
    View view{.camera = {.axes = {0, -1, 0, 0, 0, 1, -1, 0, 0},
                         .field_of_view = 100,
                         .width = 300,
                         .height = 300},
              .sky = Sky{}};
    const Image first = render(view);
    view.camera.position = {1e15, -3e14, 7};
    EXPECT_EQ(render(view).bytes, first.bytes);
    view.sky->settings.seed = 1;
    EXPECT_GT(difference(render(view), first), 1);
    view.sky->settings = {.stars = 0, .galaxy = 3};
    const std::size_t band = count_pixels(render(view), [](const Vec3f& c) { return c.b > 0.08; });
    EXPECT_THAT(band, testing::AllOf(testing::Gt(3000U), testing::Lt(45000U)));
}

TEST_F(Render, AUsersSkyIsSeenFromWithinAndNotMirrored) {
    View view{.camera = {.axes = {0, -1, 0, 0, 0, 1, -1, 0, 0},
                         .field_of_view = 90,
                         .width = 100,
                         .height = 100}};
    // Looking along +X, the picture's right half and top half are to the right and above.
    Bitmap image{4, 2, 3, std::vector<std::uint16_t>(24)};
    image.values[6] = 65535;
    view.sky = {.image = std::make_shared<Bitmap>(image)};
    const Image seen = render(view);
    EXPECT_GT(seen.at(95, 5).r, 0.6);
    EXPECT_LT(std::max(seen.at(5, 5).r, seen.at(95, 95).r), 0.2);
}

}  // namespace
}  // namespace nebula::test
