#include "core/math/places.h"
#include "render/view.h"
#include "simulation/breakup/craters.h"
#include "swarms/swarm_support.h"

namespace nebula::test {
namespace {

/// Two equal balls of water, 1,000 km in radius, that meet at an angle from head on.
ImpactOutcome water_balls(double speed, double angle) {
    const Lump ball{4 * pi / 3 * 1e18 * 1000, 1e6};
    return outcome_of(
        {ball,
         ball,
         {{2e6, 0, 0}, Vec3(-std::cos(angle * degree), std::sin(angle * degree), 0) * speed},
         si::gravitational_constant,
         1.9,
         1000});
}

/// A planet, and half of it that comes at a speed and misses its center by so much.
std::string two_planets(double speed, double miss, const std::string& integrator = "leapfrog") {
    return fmt::format(R"(
        system = {{ gravitational_constant = 1, collisions = "shatter", fragments = 300, craters = true, integrator = "{}" }}
        [[body]]
        name = "Big"
        mass = 1
        radius = 1
        velocity = [0, 0, 0.3]
        [[body]]
        name = "Small"
        mass = 0.5
        radius = 0.8
        position = [3, {}, 0]
        velocity = [{}, 0, 0.3])",
                       integrator, miss, -speed);
}

std::string falling_moon(const std::string& moon_keys = "") {
    return R"(
        system = { gravitational_constant = 1, tidal_breakup = true, fragments = 300, integrator = "adaptive" }
        [[body]]
        name = "Planet"
        mass = 1
        radius = 1
        [[body]]
        name = "Moon"
        mass = 1e-3
        radius = 0.1
        orbit = { around = "Planet", periapsis = 1.5, apoapsis = 3, true_anomaly = 180 }
        )" +
           moon_keys;
}

void expect_kept(const System& first, const System& last) {
    const Totals before = totals_of(first);
    const Totals after = totals_of(last);
    EXPECT_NEAR(after.mass, before.mass, 1e-13);
    EXPECT_LT(distance(after.moment.velocity, before.moment.velocity), 1e-12);
    EXPECT_LT(distance(after.moment.position,
                       before.moment.position + before.moment.velocity * (last.time - first.time)),
              1e-10);
}

TEST(Shattering, FollowsTheLawsOfLeinhardtAndStewart) {
    // For equal masses head on, Q = v^2 / 8 and Q* = c* (4/5) pi rho G R^2, with R that of both.
    const double total = 2 * 4 * pi / 3 * 1e21;
    const double critical =
        std::sqrt(8 * 1.9 * 0.8 * pi * 1000 * si::gravitational_constant) * std::cbrt(2.0) * 1e6;
    EXPECT_NEAR(water_balls(critical, 0).remnant / total, 0.5, 1e-9);
    EXPECT_NEAR(water_balls(critical * std::sqrt(0.5), 0).remnant / total, 0.75, 1e-9);
    EXPECT_NEAR(water_balls(critical * std::sqrt(7.2), 0).remnant / total, 0.1 / 8, 1e-9);

    const double escape =
        std::sqrt(2 * si::gravitational_constant * total / (std::cbrt(2.0) * 1e6));
    EXPECT_EQ(water_balls(0.99 * escape, 0).debris, 0);
    EXPECT_GT(water_balls(1.01 * escape, 0).debris, 0);

    // At 30 degrees half of the projectile takes part, so the reduced mass is two thirds of its
    // own.
    EXPECT_NEAR(water_balls(critical, 29.9999).remnant / total,
                1 - 0.5 / std::pow(1.5, 2 - 1.5 * 0.36), 1e-5);
    EXPECT_FALSE(water_balls(1.2 * escape, 29).runs_on);
    EXPECT_TRUE(water_balls(1.2 * escape, 31).runs_on);
}

TEST(Shattering, ASlowHitMergesAndAFastOneLeavesDebrisThatGetsAway) {
    const System slow = run(scene_of(two_planets(0.1, 0)).system, 5);
    EXPECT_EQ(slow.bodies.size(), 1);
    EXPECT_TRUE(slow.swarms.empty());

    for (const char* integrator : {"leapfrog", "adaptive"}) {
        const System first = scene_of(two_planets(3.5, 0.2, integrator)).system;
        Simulation simulation(first);
        simulation.advance_to(0.4);
        const std::vector<Event> impacts = simulation.take_impacts();
        ASSERT_EQ(impacts.size(), 1);
        EXPECT_EQ(impacts[0].fate, Fate::shattered);
        const double remnant =
            outcome_of({{1, 1}, {0.5, 0.8}, impacts[0].state - impacts[0].other_state, 1, 1.9})
                .remnant;
        EXPECT_EQ(simulation.system().bodies[0].mass, remnant);
        EXPECT_LT(remnant, 1);

        simulation.advance_to(20);
        const System last = simulation.snapshot();
        expect_kept(first, last);
        EXPECT_EQ(last.swarms.at(0).settings.name, "Small debris");
        EXPECT_NEAR(last.bodies[0].mass, remnant, 0.1 * remnant);
        EXPECT_GT(radius_holding(last.swarms[0], 0.5, last.bodies[0].state.position), 8);
        EXPECT_LT(*simulation.energy_error(), 1e-2);
    }
}

TEST(Shattering, AGlancingHitRunsOn) {
    const System first = scene_of(two_planets(2.2, 1.55)).system;
    Simulation simulation(first);
    simulation.advance_to(10);
    const System last = simulation.snapshot();
    ASSERT_EQ(last.bodies.size(), 2);
    EXPECT_EQ(simulation.take_ship_events().at(0).kind, EventKind::graze);
    EXPECT_GT(distance(last.bodies[0].state.position, last.bodies[1].state.position), 8);
    expect_kept(first, last);
}

TEST(Tides, TearAMoonAtItsRocheLimitIntoARing) {
    const System first = scene_of(falling_moon()).system;
    Simulation simulation(first);
    simulation.advance_to(250);
    const Event breakup = simulation.take_impacts().at(0);
    EXPECT_EQ(breakup.kind, EventKind::breakup);
    EXPECT_NEAR(breakup.distance(), 2.44, 1e-9);  // They are equally dense.

    const System last = simulation.snapshot();
    expect_kept(first, last);
    std::array<int, 8> octants{};
    for (const Grain& grain : *last.swarms.at(0).grains) {
        const Vec3 place = grain.state.position - last.bodies[0].state.position;
        ++octants.at(static_cast<std::size_t>(std::atan2(place.y, place.x) / pi * 3.999 + 4));
    }
    EXPECT_GT(std::ranges::min(octants), 5);
}

TEST(Tides, DebrisThatFallsLeavesNoErrorInTheEnergy) {
    // The moon's own binding is 2% of the energy, and all of that goes as its grains land.
    Simulation simulation(scene_of(R"(
        system = { tidal_breakup = true, fragments = 100 }
        body = [{ name = 'Home', mass = 1e6, radius = 20 }, { name = 'Moon', mass = 1000, radius = 2, position = [70, 0, 0] }])")
                              .system);
    simulation.advance_to(9);
    EXPECT_EQ(grain_count(simulation.snapshot()), 0U);
    EXPECT_LT(*simulation.energy_error(), 1e-3);
}

TEST(Tides, SpareARigidMoonAndEveryMoonWithoutTheKey) {
    EXPECT_EQ(run(scene_of(falling_moon("rigid = true")).system, 50).bodies.size(), 2);
    EXPECT_EQ(
        run(scene_of(falling_moon(), {"system.tidal_breakup=false"}).system, 50).bodies.size(), 2);
}

TEST(Breakup, ASavedRunGoesOnExactlyFromBeforeAndAfter) {
    expect_exact_resumption(falling_moon(), {5.9, 6.5, 9.01}, 12);
    expect_exact_resumption(two_planets(3.5, 0.2), {0.335, 0.5, 1.234}, 3);
    expect_exact_resumption(two_planets(2.2, 1.55, "adaptive"), {0.5, 2}, 3);
}

TEST(Breakup, SameBitsEverywhere) {
    expect_same_bits_everywhere([] {
        Simulation torn(scene_of(falling_moon()).system);
        Simulation shattered(scene_of(two_planets(3.5, 0.2)).system);
        torn.advance_to(9);
        shattered.advance_to(1);
        return all_bytes(torn) + all_bytes(shattered);
    });
}

TEST(Craters, HaveTheSizeOfTheScalingLaw) {
    // Collins, Melosh and Marcus (2005), equations 21 and 22: 100 m of rock at 20 km/s and 45
    // degrees.
    const double radius = 6.371e6;
    const Body earth{.mass = 2500 * 4 * pi / 3 * std::pow(radius, 3),
                     .gm = 9.81 * radius * radius,
                     .radius = radius};
    const double across = 1.25 * 1.161 * std::cbrt(3000.0 / 2500) * std::pow(100, 0.78) *
                          std::pow(2e4, 0.44) * std::pow(9.81, -0.22) * std::cbrt(std::sqrt(0.5));
    const auto width = [&](double size) {
        return 2 * crater_radius(earth, {3000 * pi / 6 * std::pow(size, 3), size / 2},
                                 {{radius, 0, 0}, Vec3(-1, 1, 0) * (2e4 * std::sqrt(0.5))},
                                 Units::si);
    };
    EXPECT_NEAR(width(100) / across, 1, 1e-9);
    // And equation 27, for 10 km of it.
    const double transient = across / 1.25 * std::pow(100, 0.78);
    EXPECT_NEAR(width(1e4) / (1.17 * std::pow(transient, 1.13) / std::pow(3200, 0.13)), 1, 1e-9);
}

TEST(Craters, AreWhereThePlanetWasHitAndCoolAndAreSavedIntoItsGround) {
    const Workspace folder;
    folder.write("ball.toml", "[planet]\nradius = 100\n");
    folder.write("places.csv", "longitude,latitude\n-90,0\n90,0\n");
    const Scene scene = open_scene(disk_sources(), folder.write("hit.toml", R"(
        system = { craters = true }
        [[body]]
        name = "Planet"
        planet = "ball.toml"
        mass = 1e6
        spin_angle = 90
        [[body]]
        name = "Stone"
        mass = 1e3
        radius = 10
        position = [120, 0, 0]
        velocity = [-20, 0, 0])"));
    Simulation simulation(scene.system);
    simulation.advance_to(1);
    const CraterSettings crater = simulation.system().scars.at(0);
    EXPECT_EQ(crater.at, Vec2(-90, 0));
    const auto heat = [&](double age) {
        return crater_heat(crater, simulation.system().bodies[0], *crater.time + age);
    };
    EXPECT_EQ(heat(0), 1);
    EXPECT_THAT(heat(100), testing::AllOf(testing::Gt(0.05), testing::Lt(0.95)));
    EXPECT_EQ(heat(1e4), 0);

    folder.must_run("nebula simulate hit.toml --until 1 --save after.toml");
    const Scene saved = open_scene(disk_sources(), folder.path("after.toml"));
    EXPECT_EQ(saved.system.scars, std::vector{crater});
    const std::string heights =
        folder.must_run("nebula sample after.toml --body Planet --directions places.csv");
    const std::string whole = folder.must_run("nebula sample ball.toml --directions places.csv");
    EXPECT_NE(heights, whole);
    EXPECT_EQ(heights.substr(heights.rfind('\n', heights.size() - 2)),
              whole.substr(whole.rfind('\n', whole.size() - 2)));
    EXPECT_LT(surface_radius(saved.planets[0]->planet()->shape(), direction_at(-90, 4)), 0.99);
}

}  // namespace
}  // namespace nebula::test
