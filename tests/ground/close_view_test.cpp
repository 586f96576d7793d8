#include "ground/true_worlds.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

/// With nothing in front of the ground, a crack shows as a pixel that is not opaque.
PlanetPointer bare_earth() {
    PlanetSettings settings = make_preset("tectonic", 3);
    settings.atmosphere.reset();
    settings.clouds.reset();
    settings.scatters.clear();
    return std::make_shared<Planet>(settings);
}

StagingOptions standing_on(const PlanetPointer& planet, Shot shot = {}) {
    shot.scenic = true;
    return scenic_options({.width = 160, .height = 90, .shot = shot, .transparent = true},
                          {planet});
}

TEST(CloseView, ADescentFromOrbitHasNoCrackOrPopAndKeepsToItsBudget) {
    const HeadlessContext context;
    constexpr std::size_t budget = std::size_t{96} << 20U;
    Renderer renderer({.quality = Quality::medium, .memory_budget = budget});
    const PlanetPointer planet = bare_earth();
    const StagingOptions options = standing_on(planet, {.pitch = -60});
    constexpr int frames = 150;
    std::vector<double> changes;
    Image last;
    for (int frame = 0; frame <= frames; ++frame) {
        const View view = stage_planet(planet, options, 0, 0, 1.0 * frame / frames);
        const double altitude = altitude_over(view.bodies[0], view.camera.position) * earth_meters;
        ASSERT_TRUE(frame > 0 || std::abs(altitude - 2e7) < 2e4) << altitude;
        ASSERT_TRUE(frame < frames || std::abs(altitude - 1.7) < 0.01) << altitude;
        renderer.settle(view);
        FrameReport report;
        const Image image = drawn(renderer, view, &report);
        ASSERT_LE(report.tile_bytes, budget);
        ASSERT_TRUE(altitude > 3e5 || std::ranges::min(image.alpha) == 255) << altitude;
        if (frame > 0) changes.push_back(difference(image, last));
        last = image;
    }
    for (std::size_t i = 1; i + 1 < changes.size(); ++i)
        EXPECT_LT(changes[i], 1.3 * std::max(changes[i - 1], changes[i + 1]) + 0.5) << i;
}

// In floats a step would be either nothing or 40 cm.
TEST(CloseView, SmallStepsMoveThePictureEvenly) {
    const HeadlessContext context;
    Renderer renderer({.quality = Quality::medium, .samples = 1});
    const PlanetPointer planet = bare_earth();
    View view = stage_planet(planet, standing_on(planet, {.pitch = -50}));
    Image last = renderer.picture(view);
    std::vector<double> changes;
    for (int step = 0; step < 25; ++step) {
        view.camera.position += view.camera.axes[0] * (0.02 / earth_meters);
        const Image image = renderer.picture(view);
        changes.push_back(difference(image, last));
        last = image;
    }
    EXPECT_GT(std::ranges::min(changes), 0.1);
    EXPECT_LT(std::ranges::max(changes), 1.3 * std::ranges::min(changes));
}

TEST(CloseView, TreesAreDrawnAndShrinkIntoTheGroundWithNoJump) {
    const HeadlessContext context;
    Renderer renderer({.quality = Quality::medium, .samples = 2});
    const PlanetPointer planet = planet_of(
        "[planet]\nradius = '6371 km'\n[ground]\nroughness = 0\n[color]\ngradient = "
        "'#ffffff'\n[[scatter]]\nmodel = 'oak'\nhabitat = 'anywhere'");
    std::vector<double> shares;
    for (int step = 0; step < 42; ++step) {
        const Shot shot{.from = direction_at(10, 20),
                        .phase = 5,
                        .altitude = 45 * std::pow(1.08, step) / earth_meters,
                        .pitch = -90};
        const Image image = renderer.picture(
            stage_planet(planet, {.width = 200, .height = 200, .shot = shot, .transparent = true}));
        shares.push_back(static_cast<double>(count_pixels(
                             image, [](const Vec3f& color) { return color.b < 0.8F * color.g; })) /
                         40000);
    }
    EXPECT_GT(shares.front(), 0.4);
    EXPECT_EQ(shares.back(), 0);
    for (std::size_t i = 1; i < shares.size(); ++i)
        EXPECT_NEAR(shares[i], shares[i - 1], 0.15) << i;
}

class CloseAir : public Render {
protected:
    Vec3f mean_color(const std::string& more, const Shot& shot) {
        const PlanetPointer planet = planet_of(
            "[planet]\nradius = '6371 km'\n[color]\ngradient = '#608040'\n[ground]\nroughness = "
            "0\n" +
            more);
        const Image image = render(stage_planet(planet, {.width = 48, .height = 48, .shot = shot}));
        Vec3f sum(0);
        count_pixels(image, [&](const Vec3f& color) { return (sum += color / 2304.0F).r > 0; });
        return sum;
    }
};

TEST_F(CloseAir, TheSkyIsBrightAndCloudsShadeTheGroundAndCanBeEntered) {
    const std::string air = "[atmosphere]\nheight = '64 km'\n";
    const std::string overcast =
        air + "[clouds]\ncoverage = 1\nheight = '3 km'\nthickness = '2 km'";
    const Shot down{.phase = 40, .altitude = 100 / earth_meters, .pitch = -90};
    const Vec3f sky = mean_color(air, {.phase = 40, .altitude = 2 / earth_meters, .pitch = 35});
    EXPECT_GT(sky.b, 0.55);
    EXPECT_GT(sky.b, 1.4 * sky.r);
    EXPECT_LT(mean_color(overcast, down).g, 0.8 * mean_color(air, down).g);
    const Vec3f within =
        mean_color(overcast, {.phase = 40, .altitude = 3500 / earth_meters, .pitch = -90});
    EXPECT_GT(within.b, 0.95 * within.g);
}

TEST_F(CloseAir, TownsLightOnlyTheNightSide) {
    EXPECT_GT(mean_color("towns = 1", {.phase = 180, .distance = 1.5}).r,
              mean_color("", {.phase = 180, .distance = 1.5}).r + 0.01);
    EXPECT_NEAR(mean_color("towns = 1", {.phase = 0, .distance = 1.5}).r,
                mean_color("", {.phase = 0, .distance = 1.5}).r, 0.002);
}

TEST(CloseView, TheCommandFindsAViewAndDescendsToIt) {
    const Workspace folder;
    folder.must_run("nebula new moon --radius 20km -o m.toml; nebula new moon -o game.toml");
    const std::string render = "nebula render m.toml --size 64x36 --quality low ";
    folder.must_run(render + "--scenic -o a.png && " + render +
                    "--descend --frames 3 -o d.png && cmp a.png d-0003.png");
    EXPECT_NE(folder.read("d-0001.png"), folder.read("d-0002.png"));
    EXPECT_THAT(folder.run("nebula render game.toml --scenic -o a.png").err, HasSubstr("[ground]"));
    EXPECT_THAT(folder.run("nebula render $SOURCE/examples/home/system.toml --scenic -o a.png").err,
                HasSubstr("--focus"));
}

}  // namespace
}  // namespace nebula::test
