#include "render/renderer.h"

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
        const View view = stage_system(scene, Simulation(scene.system),
                                       {.width = 200, .height = 200, .focus = 1});
        const Image image = render(view);
        const Vec3 center(distance, 0, 0);
        EXPECT_GT(color_near(image, view.camera, center + Vec3(-1, 0, 0)).r, 0.8);
        EXPECT_THAT(color_near(image, view.camera, center + normalize(Vec3(0.3, -1, 0))).r,
                    testing::AllOf(testing::Gt(0.05), testing::Lt(0.2)));
    }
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
    View view = stage_system(scene, Simulation(scene.system),
                             {.width = 320, .height = 200, .orbits = true});
    const Image with = render(view);
    view.paths = stage_system(scene, Simulation(scene.system), {}).paths;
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
    const View view = stage_system(scene, Simulation(scene.system), {});
    const Image image = render(view);
    for (const Body& body : scene.system.bodies) {
        EXPECT_GT(length(color_near(image, view.camera, body.state.position)), 0.4) << body.name;
    }
}

}  // namespace
}  // namespace nebula::test
