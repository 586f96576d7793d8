#include "orbit/kepler.h"
#include "simulation/model/osculation.h"
#include "support/orbit_cases.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

System system_in(const Json& bodies, Method method = Method::adaptive, double step = 0) {
    System system = system_of({}, method, step);
    for (const Json& given : bodies) {
        system.bodies.push_back(body(std::to_string(system.bodies.size()), given["gm"],
                                     vec(given["r"]), vec(given["v"])));
    }
    return system;
}

double worst_miss(const System& reached, const System& truth) {
    double worst = 0;
    for (std::size_t i = 0; i < truth.bodies.size(); ++i) {
        worst = std::max(worst, miss(reached.bodies.at(i), truth.bodies[i].state.position));
    }
    return worst;
}

TEST(Order, OfLeapfrogAndRk4OnTheFigureEight) {
    const Json c = orbit_cases("id", "figure-eight").at(0);
    const double period = c["input"]["t"];
    for (const auto& [method, steps, order] :
         {std::tuple{Method::leapfrog, 2000, 2}, {Method::rk4, 4000, 4}}) {
        const auto error = [&, m = method](int count) {
            return worst_miss(run(system_in(c["input"]["bodies"], m, period / count), period),
                              system_in(c["expected"]["bodies"]));
        };
        EXPECT_NEAR(std::log2(error(steps) / error(2 * steps)), order, 0.2) << name_of(method);
    }
}

TEST(Order, OfEulerAgainstKepler) {
    const State start{{7000, 0, 0}, {0, 9, 0}};
    const auto error = [&](double step) {
        return miss(run(ship_around_earth(start, Method::euler, step), 3000).bodies[1],
                    propagate(start, earth_gm, 3000).position);
    };
    EXPECT_NEAR(std::log2(error(0.2) / error(0.1)), 1, 0.01);
}

System two_planets(double mass, Method method, double step) {
    return system_of({body("star", 1, Vec3(0)), body("a", mass, {1, 0, 0}, {0, 1.05, 0}),
                      body("b", mass, {0, -2, 0}, {0.7, 0, 0.1})},
                     method, step);
}

TEST(Order, OfWisdomHolmanIsTwoInTheStepAndWithItsCorrectorTwoInTheMasses) {
    const auto error = [](double mass, double step) {
        return worst_miss(run(two_planets(mass, Method::wisdom_holman, step), 20),
                          run(two_planets(mass, Method::adaptive, 0), 20));
    };
    EXPECT_NEAR(std::log2(error(1e-3, 0.05) / error(1e-3, 0.025)), 2, 0.05);
    EXPECT_NEAR(std::log2(error(1e-3, 0.05) / error(5e-4, 0.05)), 2, 0.1);
}

TEST(Order, OfGaussRadauIsFifteen) {
    const State start{{1, 0, 0}, {0, 1, 0}};
    const double span = 200 * pi;
    const auto error = [&](int steps) {
        const Gravity gravity{{1}, {0, 1, 0, 0}};
        Step step{.duration = span / steps, .before = Motion(2), .after = Motion(2)};
        step.after.set(1, start);
        GaussRadau integrator(step.after);
        for (int i = 0; i < steps; ++i) {
            step.before.swap(step.after);
            integrator.advance(gravity, step);
        }
        return length(step.after.position[1] - start.position);
    };
    // Steps of 1.8 and 1.6 radians: with shorter ones, rounding hides the error.
    EXPECT_NEAR(std::log(error(350) / error(400)) / std::log(400.0 / 350), 15, 1);
}

TEST(BetweenSteps, EachMethodIsAsGoodAsOnThem) {
    const System truth_on = run(two_planets(1e-3, Method::adaptive, 0), 2);
    const System truth_between = run(two_planets(1e-3, Method::adaptive, 0), 1.985);
    for (const Method method :
         {Method::euler, Method::leapfrog, Method::rk4, Method::wisdom_holman}) {
        const System system = two_planets(1e-3, method, 0.05);
        const System between = run(system, 1.985);
        const System on = run(system, 2);
        EXPECT_LT(worst_miss(between, truth_between), 1.5 * worst_miss(on, truth_on))
            << name_of(method);
        if (method == Method::euler)
            continue;  // Its velocity jumps at each step, and the cubic overshoots.
        EXPECT_LT(length(between.bodies[1].state.velocity - truth_between.bodies[1].state.velocity),
                  1.5 * length(on.bodies[1].state.velocity - truth_on.bodies[1].state.velocity))
            << name_of(method);
    }
}

TEST(Adaptive, FigureEight) {
    const Json c = orbit_cases("id", "figure-eight").at(0);
    const System start = system_in(c["input"]["bodies"]);
    const System reached = run(start, c["input"]["t"]);
    for (std::size_t i = 0; i < 3; ++i) {
        const State expected = state_in(c["expected"]["bodies"][i]);
        EXPECT_LT(miss(reached.bodies[i], expected.position), 1e-9);
        EXPECT_LT(length(reached.bodies[i].state.velocity - expected.velocity), 1e-9);
    }
    EXPECT_LT(worst_miss(run(start, c["expected"]["period"]), start), 1e-7);
    const std::array<std::size_t, 3> all{0, 1, 2};
    EXPECT_NEAR(energy_among(reached, all, all).total, c["expected"]["energy"], 1e-14);
}

TEST(Adaptive, BurrausThreeBodyProblem) {
    const Json c = orbit_cases("id", "burrau-pythagorean").at(0);
    Simulation simulation(system_in(c["input"]["bodies"]));
    Simulation close = simulation;
    double closest = INFINITY;
    for (int i = -100; i <= 100; ++i) {
        close.advance_to(c["expected"]["closest_approach"]["t"].get<double>() + i * 5e-8);
        closest = std::min(closest, length(close.state(1).position - close.state(2).position));
    }
    EXPECT_NEAR(closest / c["expected"]["closest_approach"]["distance"].get<double>(), 1, 1e-3);
    for (const char* time : {"10", "30", "50", "70"}) {
        simulation.advance_to(std::stod(time));
        EXPECT_LT(worst_miss(simulation.snapshot(), system_in(c["expected"]["states"][time])),
                  c["tolerance"]["position_abs"][time].get<double>())
            << time;
    }
    simulation.advance_to(100);
    const Json& outcome = c["expected"]["outcome_at_t100"];
    const Elements binary = to_elements(simulation.state(1) - simulation.state(2), 9);
    EXPECT_NEAR(binary.semi_major_axis() / outcome["binary_a"].get<double>(), 1, 0.02);
    EXPECT_NEAR(binary.eccentricity, outcome["binary_e"], 0.005);
    const Vec3 escaper = simulation.state(0).position;
    EXPECT_NEAR(std::atan2(escaper.y, escaper.x) / degree, outcome["escaper_direction_deg"], 1);
}

TEST(Adaptive, FollowsTheSolarSystemForTenYears) {
    EXPECT_LT(
        worst_miss(run(ephemeris(2000), 10 * si::year),
                   open_scene(disk_sources(), source_path("tests/data/ias15-2010.csv")).system),
        1e3);
}

TEST(Adaptive, AShipsClosePassMatchesThatOfATinyMass) {
    System system = system_of({body("star", 1, Vec3(0)), body("planet", 1e-3, {1, 0, 0}, {0, 1, 0}),
                               body("ship", 0, {1.0001, 0, 0}, {0, 5.6, 0})},
                              Method::adaptive);

    system = run(system, -0.5);  // So that the pass at 1/10,000 lies ahead.
    const Body massless = run(system, 0.5).bodies[2];
    system.bodies[2].mass = system.bodies[2].gm = 1e-30;
    EXPECT_LT(miss(massless, run(system, 0.5).bodies[2].state.position), 1e-8);
}

TEST(Relativity, BringsEveryPlanetWithin12KmOfDe405) {
    System system = ephemeris(2000);
    system.relativity = true;
    const System reached = run(system, 10 * si::year);
    const System truth = ephemeris(2010);
    for (std::size_t i = 1; i < truth.bodies.size(); ++i) {
        if (truth.bodies[i].name == "Moon") continue;  // It needs the Earth's figure and tides.
        EXPECT_LT(miss(reached.bodies[i], truth.bodies[i].state.position), 12e3)
            << truth.bodies[i].name;
    }
}

TEST(Relativity, TurnsMercurysPerihelion) {
    const Json c = orbit_cases("id", "mercury-perihelion").at(0);
    const double gm = c["input"]["mu"];
    const double e = c["input"]["e"];
    const Elements orbit{c["input"]["a"].get<double>() * (1 - e * e), e, 0, 0, 90};
    const double span = 415 * orbit.period(gm);
    for (const auto& [method, step] : {std::pair{Method::adaptive, 0.0},
                                       {Method::wisdom_holman, 1e5},
                                       {Method::rk4, 1e4},
                                       {Method::leapfrog, 2e3}}) {
        const auto arcseconds_a_century = [&, m = method, h = step](bool relativity) {
            const State start = to_state(orbit, gm);
            System system = system_of(
                {body("Sun", gm, Vec3(0)), body("Mercury", 0, start.position, start.velocity)}, m,
                h);
            system.relativity = relativity;
            system.speed_of_light = c["input"]["c"];
            return (to_elements(run(system, span).bodies[1].state, gm).argument_of_periapsis - 90) *
                   3600 * (100 * si::year / span);
        };
        // Leapfrog and RK4 turn it by themselves, too.
        const double newtonian = arcseconds_a_century(false);
        EXPECT_NEAR(arcseconds_a_century(true) - newtonian, c["expected"]["arcsec_per_century"],
                    0.05)
            << name_of(method);
        if (method == Method::adaptive) {
            EXPECT_NEAR(newtonian, 0, 1e-6);
        }
    }
}

TEST(WisdomHolman, HoldsTheSolarSystemsEnergyFor10000Years) {
    System system = ephemeris(2000, Method::wisdom_holman, 4 * si::day);
    Body& earth = system.bodies[3];
    const Body moon = system.bodies[4];
    earth.state = earth.state + (moon.state - earth.state) * (moon.gm / (earth.gm + moon.gm));
    earth.gm += moon.gm;
    earth.mass += moon.mass;
    std::erase_if(system.bodies,
                  [](const Body& each) { return each.name == "Moon" || each.name == "Pluto"; });
    Simulation simulation(system);
    double worst = 0;
    for (int decade = 1; decade <= 1000; ++decade) {
        simulation.advance_to(decade * 10 * si::year);
        worst = std::max(worst, simulation.energy_error().value());
    }
    EXPECT_LT(worst, 1e-11);
    RecordProperty("worst", testing::PrintToString(worst));
}

TEST(WisdomHolman, TakesAPinnedCenterAndParticles) {
    const auto reached = [](Method method) {
        System system = two_planets(1e-4, method, 0.02);
        system.bodies[0].pinned = true;
        system.bodies.push_back(body("dust", 0, {-0.5, 0, 0}, {0, -1.4, 0.1}));
        return run(system, 10.01);
    };
    EXPECT_LT(worst_miss(reached(Method::wisdom_holman), reached(Method::adaptive)),
              1e-4 * 1e-4 * 0.02 * 0.02 * 100);
}

// Each number of rows up to 13 has kernels of its own on some target.
TEST(WisdomHolman, FollowsAnyNumberOfPlanetsInAnyOrderWithTheSameBitsEverywhere) {
    constexpr double mass = 1e-6;
    constexpr double step = 0.02;
    for (std::size_t count = 1; count <= 18; ++count) {
        std::vector<Body> bodies;
        for (std::size_t i = 1; i < count; ++i) {
            const auto place = static_cast<double>(i * 7 % 19);
            const double radius = std::pow(1.5, place);
            const Vec3 out(std::cos(2.4 * place), std::sin(2.4 * place), 0);
            bodies.push_back(body(std::to_string(i), mass, out * radius,
                                  Vec3(-out.y, out.x, 0.1) / std::sqrt(radius)));
        }
        bodies.insert(bodies.begin() + std::ssize(bodies) / 2,
                      body("star", 1, Vec3(0), {0.01, 0, 0}));
        const System system = system_of(bodies, Method::wisdom_holman, step);
        // The map itself is only good to about mass * step^2, or 4e-10; its corrector does better.
        EXPECT_LT(worst_miss(run(system, 10), run(system_of(bodies, Method::adaptive), 10)), 1e-11)
            << count;
        expect_same_bits_everywhere([&] { return state_bytes(run(system, 1.01)); });
    }
}

TEST(Energy, OfEulerSwingsAsTheoryHasIt) {
    // Semi-implicit Euler keeps E - (step / 2) v . grad U, to first order.
    const State start{{7000, 0, 0}, {0, 9, 0}};
    Simulation simulation(ship_around_earth(start, Method::euler, 0.1));
    simulation.advance_to(1000);
    const auto [r, v] = simulation.state(1);
    const double expected =
        0.05 * earth_gm * dot(r, v) / std::pow(length(r), 3) / (earth_gm / 7000 - 40.5);
    EXPECT_NEAR(simulation.energy_error().value() / expected, 1, 0.001);
}

}  // namespace
}  // namespace nebula::test
