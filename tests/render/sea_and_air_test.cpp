#include "support/pictures.h"

namespace nebula::test {
namespace {

/// Green land, and a sea from red at the shore to blue in the deep.
PlanetPointer sea_world(const std::string& water, double coverage = 0.6,
                        const std::string& more = "") {
    return planet_of("layer = [{ strength = 0.02, octaves = 2 }]\nocean.coverage = " +
                     std::to_string(coverage) + "\n" + more +
                     "\n[color]\ngradient = '#0f0'\nsea = [[0, '#f00'], [1, "
                     "'#00f']]\nsea_roughness = 1\nwater = { " +
                     water + " }");
}

/// Calls back with the color and the depth share, negative on land, of places that face the camera.
void visit(const Image& image, const View& view,
           const std::function<void(const Vec3f&, float)>& each) {
    const Shape& shape = view.bodies[0].surface->shape();
    for (const Vec3f& direction : random_directions(6000)) {
        if (dot(Vec3(direction), normalize(view.camera.position - Vec3(direction))) < 0.6) continue;
        float ground = 0;
        shape.ground({&direction, 1}, {&ground, 1});
        each(color_near(image, view.camera, direction * (1 + shape.surface(ground))),
             shape.depth_share(ground));
    }
}

bool is_green(const Vec3f& color) {
    return color.g > 1.5 * std::max(color.r, color.b);
}

void expect_true_coasts(const Image& image, const View& view) {
    std::size_t checked = 0;
    visit(image, view, [&](const Vec3f& color, float depth) {
        if (std::abs(depth) < 0.06) return;
        ++checked;
        EXPECT_EQ(is_green(color), depth < 0) << depth;
    });
    EXPECT_GT(checked, 100U);
}

TEST_F(Render, TheSeaIsColoredByDepthAndItsFloorShowsInTheShallows) {
    View view = staged(sea_world("clarity = 0.001, foam = 0"), {.shot = {.phase = 0}});
    view.exposure = 0.2F;  // Where the film is about linear.
    visit(render(view), view, [](const Vec3f& color, float depth) {
        if (depth > 0.1) {
            EXPECT_NEAR(color.b / (color.r + color.b), depth, 0.14);
        }
    });
    view = staged(sea_world("clarity = 0.3, foam = 0"), {.shot = {.phase = 0}});
    std::size_t shallows = 0;
    visit(render(view), view, [&](const Vec3f& color, float depth) {
        if (depth > 0.01 && depth < 0.04) {
            ++shallows;
            EXPECT_GT(color.g, 0.6);
        }
        if (depth > 0.6) {
            EXPECT_LT(color.g, 0.2);
        }
    });
    EXPECT_GT(shallows, 5U);
}

TEST_F(Render, FoamReachesOutFromTheShoreAsFarAsItIsTold) {
    const auto foamy = [&](const std::string& foam) {
        const View view = staged(sea_world("clarity = 0.001, wave_size = 0.1, foam = " + foam),
                                 {.shot = {.phase = 0}});
        return count_pixels(render(view),
                            [](const Vec3f& c) { return std::min({c.r, c.g, c.b}) > 0.6; });
    };
    EXPECT_EQ(foamy("0"), 0U);
    EXPECT_GT(foamy("3"), 100U);
    EXPECT_GT(foamy("9"), 2 * foamy("3"));
}

TEST_F(Render, TheSunGlintsWhereAMirrorWouldShowIt) {
    const View view =
        ball_in_light("ocean.height = 0.001\ncolor.sea_roughness = 0.2", direction_at(60, 0));
    const Image image = render(view);
    EXPECT_GT(color_near(image, view.camera, direction_at(29.6, 0)).r, 0.8);
    EXPECT_LT(color_near(image, view.camera, direction_at(50, 0)).r, 0.2);
}

TEST_F(Render, WavesMoveWithTimeAndTheSeaMirrorsTheSkyAtALowAngle) {
    View view = staged(
        planet_of(
            "ocean.height = 0.001\ncolor.sea = '#000'\ncolor.water.clarity = 0\n[atmosphere]"),
        {.shot = {.phase = 30, .altitude = 0.001, .heading = 90}, .field_of_view = 100});
    const Image first = render(view);
    EXPECT_GT(first.at(100, 104).b, first.at(100, 195).b + 0.15);
    view.time = 1;
    EXPECT_GT(difference(first, render(view)), 0.3);
    view.time = 0;
    EXPECT_EQ(render(view).bytes, first.bytes);
}

TEST_F(Render, ANewWaterLevelShowsInTheVeryNextFrame) {
    Renderer renderer({.quality = Quality::low});
    View view = staged(sea_world("clarity = 0.001, foam = 0", 0.3), {.shot = {.phase = 0}});
    renderer.settle(view);
    view.bodies[0].surface = sea_world("clarity = 0.001, foam = 0", 0.7);
    FrameReport report;
    expect_true_coasts(drawn(renderer, view, &report), view);
    EXPECT_FALSE(report.settled);
}

TEST_F(Render, GroundSeaAndCloudNeverFightFromNearOrFar) {
    for (const double distance : {3.0, 30.0, 1000.0}) {
        const StagingOptions options{.shot = {.phase = 0, .distance = distance},
                                     .field_of_view = 2.3 * std::asin(1 / distance) / degree};
        const View view = staged(sea_world("clarity = 0.001, foam = 0"), options);
        expect_true_coasts(render(view), view);
        // An overcast 0.002 radii above a level sea hides all of it.
        const View overcast = staged(
            planet_of("ocean.height = 0\ncolor.sea = '#00f'\ncolor.gradient = '#00f'\n"
                      "clouds = { coverage = 1, opacity = 1, height = 0.002, color = '#f00' }"),
            options);
        std::size_t leaks = 0;
        visit(render(overcast), overcast,
              [&](const Vec3f& color, float /*depth*/) { leaks += color.r < 0.6 ? 1 : 0; });
        EXPECT_EQ(leaks, 0U) << distance;
    }
    const View low = staged(planet_of("ocean.height = 1e-5\ncolor = { gradient = '#0f0', water = { "
                                      "clarity = 0, foam = 0 } }"),
                            {.shot = {.altitude = 0.001}});
    const Image image = render(low);
    EXPECT_EQ(count_pixels(image, is_green), 0U);
    EXPECT_GT(image.at(100, 150).b, 0.15);
}

TEST_F(Render, TheLimbIsBlueAndThinAndOnlyOnTheDaySide) {
    for (const char* air : {"atmosphere = {}", "atmosphere.style = 'stylized'"}) {
        for (const Quality quality : {Quality::low, Quality::high}) {
            const View view = ball_in_light(air, {0, 1, 0});
            const Image image = Renderer({.quality = quality}).picture(view);
            const Vec3f limb = color_near(image, view.camera, {0, 1.015, 0});
            EXPECT_GT(limb.b, 0.3) << air;
            EXPECT_GT(limb.b, 1.3 * limb.r) << air;
            EXPECT_EQ(color_near(image, view.camera, {0, 1.08, 0}), Vec3f(0));
            EXPECT_LT(color_near(image, view.camera, {0, -1.015, 0}).b, 0.3 * limb.b) << air;
        }
    }
}

TEST_F(Render, FromTheGroundTheSkyIsBlueAtNoonRedAtSunsetAndStarryAtNight) {
    const PlanetPointer planet = planet_of("[atmosphere]");
    const auto sky = [&](double phase, double pitch) {
        return render(stage_planet(
            planet,
            {.width = 200,
             .height = 200,
             .shot = {.phase = phase, .altitude = 0.001, .pitch = pitch, .faces_light = true}}));
    };
    const Image noon = sky(0, 40);
    EXPECT_GT(noon.at(100, 100).b, noon.at(100, 100).r + 0.15);
    const Vec3f glow = sky(91, 0).at(130, 100);
    EXPECT_GT(glow.r, glow.b + 0.15);
    const auto is_star = [](const Vec3f& c) { return c.r > 0.4; };
    EXPECT_GT(count_pixels(sky(180, 40), is_star), 20U);
    EXPECT_EQ(count_pixels(noon, is_star), 0U);
}

TEST_F(Render, SunlightIsRedAtTheTerminator) {
    View view = ball_in_light("atmosphere = {}", {0, 1, 0});
    view.lights[0].color = Vec3f(sunlight);
    const Image image = render(view);
    const Vec3f dusk = color_near(image, view.camera, direction_at(5, 0));
    const Vec3f day = color_near(image, view.camera, direction_at(50, 0));
    EXPECT_GT(dusk.r / dusk.b, 1.15);
    EXPECT_NEAR(day.r / day.b, 1, 0.05);
}

TEST_F(Render, StylizedAirTakesItsGradientsAndItsSharpness) {
    const auto with = [&](const std::string& sharpness, double y) {
        const View view = ball_in_light(
            "atmosphere = { style = 'stylized', height = 0.3, day = '#f00', night = '#0f0', "
            "sharpness = " +
                sharpness + " }",
            {0, 1, 0});
        return color_near(render(view), view.camera, {0, y, 0});
    };
    EXPECT_GT(with("2", 1.05).r, with("2", 1.05).g + 0.3);
    EXPECT_GT(with("2", -1.05).g, with("2", -1.05).r + 0.3);
    EXPECT_GT(with("0.5", 1.24).r, with("6", 1.24).r + 0.2);
}

}  // namespace
}  // namespace nebula::test
