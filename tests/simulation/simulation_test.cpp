#include "core/math/hash.h"
#include "simulation/model/osculation.h"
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
    const System truth =
        open_scene(disk_sources(), source_path("tests/data/ias15-2010.csv")).system;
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
    bodies[1].mass = bodies[1].gm = 10;
    for (const Method method : all_methods) {
        const double until = method == Method::adaptive ? 2e-4 : 0.0055;
        expect_same_bits_everywhere(
            [&] { return state_bytes(run(system_of(bodies, method, 0.001), until)); });
    }
}

TEST(Simulation, CollisionsAndBeltsGiveTheSameBitsOnEveryTargetAndThreadCount) {
    for (const Method method : all_methods) {
        expect_same_bits_everywhere([&] {
            Simulation simulation(scene_of(busy_system(method)).system);
            simulation.advance_to(5);
            return state_bytes(simulation);
        });
    }
}

TEST(Simulation, NoSlicingChangesABitOrAnImpact) {
    for (const Method method : all_methods) {
        Simulation whole(scene_of(busy_system(method)).system);
        Simulation sliced = whole;
        whole.advance_to(7);
        for (Random random(1, 1); sliced.time() < 7;) {
            sliced.advance_to(std::min(7.0, sliced.time() + std::pow(10, random.uniform(-5, 0))));
            sliced.snapshot();
        }
        EXPECT_TRUE(state_bytes(sliced) == state_bytes(whole)) << name_of(method);
        const std::vector<Event> impacts = whole.take_impacts();
        EXPECT_GE(impacts.size(), 4U);
        EXPECT_TRUE(sliced.take_impacts() == impacts) << name_of(method);
    }
}

TEST(Simulation, MasslessBodiesChangeNoBitOfTheOthers) {
    for (const Method method : all_methods) {
        const System busy = scene_of(busy_system(method)).system;
        System bare = busy;
        bare.belts.clear();
        std::erase_if(bare.bodies, [](const Body& each) { return each.mass == 0; });
        System reached = run(busy, 7);
        std::erase_if(reached.bodies, [](const Body& each) { return each.mass == 0; });
        EXPECT_TRUE(state_bytes(reached) == state_bytes(run(bare, 7))) << name_of(method);
    }
}

TEST(Simulation, ForgettingTheBeltsOnTheWayChangesNoBitOfTheBodies) {
    for (const Method method : all_methods) {
        const System busy = scene_of(busy_system(method)).system;
        for (const double when : {0.0, 0.505, 3.0}) {
            Simulation simulation(busy);
            simulation.advance_to(when);
            simulation.forget_belts();
            simulation.advance_to(7);
            EXPECT_TRUE(state_bytes(simulation.snapshot()) == state_bytes(run(busy, 7)))
                << name_of(method) << ' ' << when;
        }
    }
}

TEST(HardCase, No2WarpAndSlicing) {
    const System system = ship_around_earth({{7000, 0, 0}, {0, 8, 0}});
    const System whole = run(system, 30 * si::day);
    EXPECT_LT(miss(whole.bodies[1], {-6056.724090, -6130.958338, 0}), 2e-6);
    Simulation daily(system);
    for (int day = 1; day <= 30; ++day) daily.advance_to(day * si::day);
    Simulation warped(system);
    for (Random random(2, 2); warped.time() < 30 * si::day;) {
        warped.advance_to(
            std::min(30 * si::day, warped.time() + std::pow(10, random.uniform(0, 5)) / 60));
    }
    EXPECT_EQ(daily.state(1), whole.bodies[1].state);
    EXPECT_EQ(warped.state(1), whole.bodies[1].state);
}

TEST(HardCase, No10AShipChangesNoPlanet) {
    System system = ephemeris(2000);
    const System without = run(system, si::year);
    const State earth = system.bodies[3].state;
    system.bodies.push_back(
        body("Ship", 0, earth.position + Vec3(7e6, 0, 0), earth.velocity + Vec3(0, 7546.0532, 0)));
    System with = run(system, si::year);
    ASSERT_EQ(with.bodies.size(), 12U);
    EXPECT_NEAR(miss(with.bodies[11], with.bodies[3].state.position), 7e6,
                100);  // Tides move it by meters.
    with.bodies.pop_back();
    EXPECT_TRUE(state_bytes(with) == state_bytes(without));
}

TEST(HardCase, No13BackwardTime) {
    for (const auto& [method, step] :
         {std::pair{Method::adaptive, 0.0}, {Method::wisdom_holman, 70}, {Method::rk4, 0.7}}) {
        Simulation simulation(ship_around_earth(low_circle, method, step));
        simulation.advance_to(-1000);
        EXPECT_LT(length(simulation.state(1).position - Vec3(3311.592402, -6167.118919, 0)), 1e-6)
            << name_of(method);
        simulation.advance_to(0);
        EXPECT_LT(length(simulation.state(1).position - low_circle.position), 1e-6)
            << name_of(method);
    }
}

TEST(Belts, RocksKeepToTheirRadiiThicknessAndEccentricity) {
    const std::string text =
        "body = [{ name = 'a', gm = 4, position = [9, 0, 0] }]\n[[belt]]\naround = 'a'\n"
        "inner_radius = 10\nouter_radius = 20\nthickness = 2\neccentricity = 0.2\nrock_radius = "
        "0.5\n";
    Simulation rails(scene_of(text + "count = 1000000").system);
    Simulation particles(
        scene_of(text + "count = 20\nmotion = 'particles'", {"system.integrator=adaptive"}).system);
    rails.advance_to(300);
    particles.advance_to(300);
    int inner_half = 0;
    for (std::size_t i = 0; i < 1000000; i += 100) {
        const Rock rock = *rails.rock(0, i);
        const Elements orbit = to_elements(rock.state - rails.state(0), 4);
        ASSERT_NEAR(orbit.semi_major_axis(), 15, 5);
        ASSERT_LE(orbit.eccentricity, 0.2);
        ASSERT_LE(std::abs(rock.state.position.z), 1);
        ASSERT_NEAR(rock.radius, 0.3, 0.2);
        inner_half += orbit.semi_major_axis() < 15 ? 1 : 0;
    }
    EXPECT_NEAR(inner_half / 1e4, 125.0 / 300, 0.025);  // Its share of the area, to 5 sigma.
    for (std::size_t i = 0; i < 20; ++i) {
        EXPECT_LT(length(particles.rock(0, i)->state.position - rails.rock(0, i)->state.position),
                  1e-10);
    }
}

TEST(Spin, TurnsAboutTheTiltedPole) {
    const glm::dmat3 axes = Spin{.period = 8, .tilt = 90, .tilt_direction = 90}.axes(2);
    EXPECT_EQ(axes[2], Vec3(0, 1, 0));
    EXPECT_EQ(axes[0], Vec3(0, 0, -1));  // A quarter turn from +X, counterclockwise about +Y.
}

TEST(Simulation, CanBeCanceled) {
    for (const System& system :
         {ephemeris(2000, Method::leapfrog, 1), ship_around_earth(low_circle)}) {
        Simulation simulation(system);
        EXPECT_THROW(simulation.advance_to(1e12, Progress([](double done) { return done < 1e-7; })),
                     Canceled);
        EXPECT_TRUE(state_bytes(simulation) == state_bytes(run(system, simulation.time())));
    }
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
