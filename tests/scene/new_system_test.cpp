#include "scene/new_system.h"

#include <set>

#include "presets/presets.h"
#include "scene/starlight.h"
#include "scene/unwritten_files.h"
#include "simulation/analysis/stability.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// A new system as it opens from its files.
struct Opened {
    explicit Opened(const SystemWishes& wishes)
        : scene(open_unwritten(disk_sources(), new_system(wishes))),
          orbits(osculating_orbits(scene.system)) {
        for (std::size_t i = 0; i < orbits.size(); ++i) {
            if (scene.system.bodies[i].kind != BodyKind::planet) continue;
            (scene.system.bodies[orbits[i]->primary].kind == BodyKind::planet ? moons : planets)
                .push_back(i);
        }
    }

    double year(std::size_t body) const { return orbits[body]->elements.period(orbits[body]->mu); }
    const PlanetSettings& looks(std::size_t body) const { return scene.planets[body]->settings(); }
    bool survives() const {
        return check_stability(Simulation(scene.system), Family(scene.settings, scene.system),
                               100 * year(planets.back()))
            .survived();
    }

    Scene scene;
    Osculations orbits;
    std::vector<std::size_t> planets;
    std::vector<std::size_t> moons;
};

TEST(NewSystem, IsVariedAndSurvives100Orbits) {
    std::set<std::size_t> sizes;
    for (const std::int64_t seed : {0, 1, 2, 3, 4, 5}) {
        const Opened made({.seed = seed});
        sizes.insert(made.orbits.size());
        EXPECT_EQ(made.scene.settings.belts.size(), 1U);
        EXPECT_FALSE(made.moons.empty());
        EXPECT_TRUE(made.survives());
    }
    EXPECT_GT(sizes.size(), 2U);
}

TEST(NewSystem, EveryKindIsWhatItSaysInBothUnits) {
    using enum SystemKind;
    for (const Units units : {Units::game, Units::si}) {
        for (const SystemKind kind : {classic, twin_suns, resonant_chain, hot_giant,
                                      eccentric_giant, moon_family, black_hole}) {
            SCOPED_TRACE(system_kind_names()[static_cast<std::size_t>(kind)]);
            const Opened made({.kind = kind, .units = units, .planets = 3, .seed = 11});
            ASSERT_EQ(made.planets.size(), 3U);
            EXPECT_EQ(made.scene.system.units, units);
            EXPECT_TRUE(made.survives());
            EXPECT_EQ(stars_of(made.scene).size(), kind == twin_suns ? 2U : 1U);
            EXPECT_EQ(made.scene.system.bodies[0].kind == BodyKind::black_hole, kind == black_hole);
            EXPECT_EQ(made.orbits[made.planets.back()]->elements.eccentricity > 0.35,
                      kind == eccentric_giant);
            const std::size_t first = made.planets.front();
            EXPECT_EQ(made.looks(first).color.gas &&
                          light_on_bodies(made.scene)[first]->orbiting.sunlight > 5e4,
                      kind == hot_giant);
            EXPECT_TRUE(kind != moon_family || made.moons.size() >= 4);
            for (std::size_t i = 1; kind == resonant_chain && i < 3; ++i) {
                const double ratio = made.year(made.planets[i]) / made.year(made.planets[i - 1]);
                EXPECT_TRUE(std::ranges::any_of(
                    std::array{4.0 / 3, 1.5, 1.6, 5.0 / 3, 2.0},
                    [&](double simple) { return std::abs(ratio / simple - 1) < 0.01; }))
                    << ratio;
            }
        }
    }
}

TEST(NewSystem, PlanetsSuitTheirMassAndSunlight) {
    int seas = 0;
    int airless = 0;
    for (std::size_t number = 0; number < 10; ++number) {
        const Opened made(batch_system({.units = Units::si}, number));
        const auto lights = light_on_bodies(made.scene);
        for (const Star& star : stars_of(made.scene)) {
            // Stefan and Boltzmann's law, with the Sun's 3.828e26 W.
            const double radius = made.scene.system.bodies[star.body].radius;
            EXPECT_NEAR(4 * pi * radius * radius * 5.670374e-8 * std::pow(star.temperature, 4) /
                            3.828e26 / star.luminosity,
                        1, 0.02);
        }
        for (const std::size_t body : made.planets) {
            const Body& planet = made.scene.system.bodies[body];
            const PlanetSettings& looks = made.looks(body);
            const double density = planet.mass / (4 * pi / 3 * std::pow(planet.radius, 3));
            const double sunlight = lights[body]->orbiting.sunlight / 1361;
            EXPECT_EQ(looks.color.gas.has_value(), planet.mass > 6 * 5.97e24);
            EXPECT_TRUE(looks.color.gas ? density < 4400 : density > 3000 && density < 8000)
                << density;
            EXPECT_TRUE(!looks.color.lava || sunlight > 8) << sunlight;
            EXPECT_TRUE(!looks.color.climate ||
                        (sunlight > 0.3 && sunlight < 2 && looks.atmosphere))
                << sunlight;
            seas += looks.color.climate ? 1 : 0;
            airless += looks.atmosphere ? 0 : 1;
        }
    }
    EXPECT_GT(seas, 0);
    EXPECT_GT(airless, 0);
}

TEST(NewSystem, ABatchHasFoldersThatTheSameFlagsMakeAgainAndASheet) {
    const Workspace folder;
    folder.must_run("nebula batch system --count 2 --planets 1 --populate --seed 5 -o many");
    const SystemWishes second = batch_system({.seed = 5}, 1);
    folder.must_run(
        "nebula new system --kind twin-suns --planets 1 --populate -o one --seed " +
        std::to_string(second.seed) +
        " && diff -r one many/02-* && grep -q population one/*.toml && test -s many/sheet.png");
    EXPECT_THAT(folder.run("nebula new system --kind twins -o x").err, HasSubstr("twin-suns"));
    EXPECT_THAT(folder.run("nebula new system --planets 0 -o x").err, HasSubstr("from 1 to 12"));
    EXPECT_THAT(folder.run("nebula new earth --planets 3 -o x.toml").err,
                HasSubstr("for a system"));
}

TEST(Presets, SeedsOfTheBarrenOnesDifferInTheirLooks) {
    for (const char* preset : {"moon", "ice", "lava", "desert"}) {
        // The mean and the spread of each channel, which no rearranging would change.
        std::vector<std::pair<Vec3, Vec3>> looks;
        for (std::int64_t seed = 20; seed < 25; ++seed) {
            Vec3 mean(0);
            Vec3 squares(0);
            for (const Material& material :
                 Planet(make_preset(preset, seed)).materials(random_directions(4000))) {
                const Vec3 color = material.color.rgb + material.glow.rgb;
                mean += color / 4000.0;
                squares += color * color / 4000.0;
            }
            const Vec3 spread = glm::sqrt(squares - mean * mean);
            for (const auto& [other_mean, other_spread] : looks)
                EXPECT_GT(distance(mean, other_mean) + distance(spread, other_spread), 0.06)
                    << preset << seed;
            looks.emplace_back(mean, spread);
        }
    }
}

}  // namespace
}  // namespace nebula::test
