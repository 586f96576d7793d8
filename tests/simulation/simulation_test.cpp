#include "core/hash.h"
#include "simulation/hierarchy.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

TEST(Simulation, EulerKicksThenDriftsWithAllForcesFoundFirst) {
    const System after =
        run(system_of({body("a", 1, {0, 0, 0}), body("b", 3, {2, 0, 0})}, Method::euler, 0.5), 0.5);
    EXPECT_EQ(after.bodies[0].state, (State{{0.1875, 0, 0}, {0.375, 0, 0}}));
    EXPECT_EQ(after.bodies[1].state, (State{{1.9375, 0, 0}, {-0.125, 0, 0}}));
}

TEST(Simulation, LeapfrogFollowsTheSolarSystemForTenYears) {
    const System reached = run(ephemeris(2000, Method::leapfrog, 60), 10 * si::year);
    const System truth = open_scene(source_path("tests/data/ias15-2010.csv")).system;
    ASSERT_EQ(reached.bodies.size(), 11U);
    for (std::size_t i = 0; i < truth.bodies.size(); ++i) {
        EXPECT_LT(miss(reached.bodies[i], truth.bodies[i].state.position), 15e3)
            << truth.bodies[i].name;
    }
}

TEST(Simulation, APinnedBodyStaysAndItsMoonKeepsKeplersPeriod) {
    const Scene scene = scene_of(R"(
        system = { gravitational_constant = 1, step = 0.001 }
        body = [{ name = "a", mass = 1, pinned = true, position = [5, 0, 0], velocity = [1, 0, 0] },
                { name = "b", mass = 0.5, orbit = { around = "a", semi_major_axis = 1 } }])");
    const System after = run(scene.system, 2 * pi);
    EXPECT_EQ(after.bodies[0].state, (State{{5, 0, 0}, {0, 0, 0}}));
    EXPECT_LT(miss(after.bodies[1], {6, 0, 0}), 3e-6);  // The phase lag is 2 pi step^2 / 3.
}

TEST(Simulation, ManyBodiesGiveTheSameBitsOnEveryTargetAndThreadCount) {
    std::vector<Body> bodies;
    for (std::uint64_t i = 0; i < 401; ++i) {
        Random random(3, i);
        bodies.push_back(body(std::to_string(i), i % 4 == 0 ? 0 : random.uniform(0, 1e-3),
                              {random.uniform(), random.uniform(), random.uniform()}));
    }
    for (const Method method : {Method::euler, Method::leapfrog}) {
        expect_same_bits_everywhere(
            [&] { return state_bytes(run(system_of(bodies, method, 0.001), 0.0205)); });
    }
}

TEST(Simulation, CanBeCanceled) {
    Simulation simulation(ephemeris(2000, Method::leapfrog, 1));
    EXPECT_THROW(simulation.advance_to(1e12, Progress([](double) { return false; })), Canceled);
}

TEST(Hierarchy, TheMoonBelongsToTheEarthThoughTheSunPullsHarder) {
    const System system = ephemeris(2000);
    const auto orbits = osculating_orbits(system);
    EXPECT_FALSE(orbits[0]);
    for (std::size_t i = 1; i < orbits.size(); ++i) {
        EXPECT_EQ(system.bodies[orbits[i]->primary].name,
                  system.bodies[i].name == "Moon" ? "Earth" : "Sun");
    }
    // 0.983 au from the Sun in January, times (1 / 332946)^0.4.
    EXPECT_NEAR(Hierarchy(system).sphere_of_influence(find_body(system, "Earth")), 9.09e8, 1e6);
}

}  // namespace
}  // namespace nebula::test
