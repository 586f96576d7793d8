#include "almanac/almanac.h"
#include "scene/starlight.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

/// The solar system's example with plain balls, of which only the Earth has air.
class SkyPicture : public Render {
protected:
    SkyPicture() {
        folder_.write("airy.toml", "color.gradient = '#808080'\natmosphere.height = 0.01");
        folder_.write("bare.toml", "color.gradient = '#b0b0b0'");
        std::vector<Assignment> looks;
        for (const char* name : {"Mercury", "Venus", "Earth", "Moon", "Mars", "Jupiter", "Saturn",
                                 "Uranus", "Neptune", "Pluto"})
            looks.push_back({std::string("body.") + name + ".planet=" +
                                 folder_.path(name[0] == 'E' ? "airy.toml" : "bare.toml").string(),
                             name});
        scene_.emplace(
            open_scene(disk_sources(), source_path("examples/solar-system.toml"), looks));
    }

    Image picture_of(const char* name, double later, std::optional<double> pitch = {}) {
        Simulation simulation(scene_->system);
        const SkyEvent event =
            next_sky_event(simulation, sky_lights_of(*scene_), {.observer = 3}, name, {});
        simulation.advance_to(event.time);
        const SystemStage stage(
            *scene_, simulation,
            {.width = 200, .height = 200, .focus = 3, .shot = {.pitch = pitch, .event = event}});
        simulation.advance_to(event.time + later);
        View view = stage.view(simulation);
        view.sky.reset();
        return render(view);
    }

private:
    Workspace folder_;
    std::optional<Scene> scene_;
};

TEST_F(SkyPicture, ATotalEclipseDarkensTheLandAndShowsACoronaAroundABlackDisc) {
    const Image total = picture_of("total_solar_eclipse", 0);
    EXPECT_LT(total.at(100, 100).g, 0.25);
    EXPECT_GT(total.at(100, 88).g, 0.55);
    EXPECT_LT(total.at(10, 10).g, 0.25);
    EXPECT_LT(picture_of("total_solar_eclipse", 0, -30).at(100, 100).g,
              0.4 * picture_of("total_solar_eclipse", 7200, -30).at(100, 100).g);
}

TEST_F(SkyPicture, AnEclipsedMoonIsRedAndAQuarterMoonHalfLitAtItsTrueSize) {
    const Vec3f eclipsed = picture_of("total_lunar_eclipse", 0).at(100, 100);
    EXPECT_GT(eclipsed.r, 0.2);
    EXPECT_GT(eclipsed.r, 1.7 * eclipsed.g);
    const auto lit = [&](const char* phase) {
        return static_cast<double>(
            count_pixels(picture_of(phase, 0), [](const Vec3f& color) { return color.r > 0.3; }));
    };
    // The lens is six times as wide as the Moon.
    const double disc = pi * std::pow(200.0 / 12, 2);
    EXPECT_NEAR(lit("last_quarter"), disc / 2, 0.08 * disc);
}

}  // namespace
}  // namespace nebula::test
