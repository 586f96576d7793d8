#include "orbit/elements.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

TEST(Corrections, BringEveryBodyOfTheExampleWithin10KmOfDe405) {
    Simulation simulation(
        open_scene(disk_sources(), source_path("examples/solar-system.toml")).system);
    simulation.advance_to(10 * si::year);
    const System truth = ephemeris(2010);
    for (std::size_t i = 0; i < truth.bodies.size(); ++i)
        EXPECT_LT(miss(truth.bodies[i], simulation.state(i).position), 10e3)
            << truth.bodies[i].name;
    EXPECT_LT(simulation.energy_error().value(), 1e-13);
}

TEST(Corrections, J2TurnsALowOrbitsNodeAsTheorySays) {
    const Elements orbit{7000, 0, 50, 30};
    const double span = 40 * orbit.period(earth_gm);
    const double expected =
        -1.5 * 1.0826e-3 * std::pow(6378.0 / 7000, 2) * std::cos(50 * degree) * 40 * 360;
    for (const auto& [method, step] : {std::pair{Method::adaptive, 0.0},
                                       {Method::wisdom_holman, 60},
                                       {Method::rk4, 10},
                                       {Method::leapfrog, 2}}) {
        for (const auto& [kind, gm] :
             {std::pair{BodyKind::ship, 0.0}, {BodyKind::planet, 0}, {BodyKind::planet, 10}}) {
            System system = ship_around_earth(to_state(orbit, earth_gm), method, step, 6378);
            system.bodies[0].j2 = 1.0826e-3;
            system.bodies[1].kind = kind;
            system.bodies[1].mass = system.bodies[1].gm = gm;
            Simulation simulation(system);
            simulation.advance_to(span);
            // The theory is for mean elements, which differ from the first ones by about J2.
            EXPECT_NEAR(
                to_elements(simulation.state(1) - simulation.state(0), earth_gm).ascending_node -
                    30,
                expected, -0.006 * expected)
                << name_of(method);
            // Leapfrog errs by the square of the angle of a step. The bulge holds 0.001 of the
            // energy.
            EXPECT_LT(simulation.energy_error().value(),
                      std::pow(2 * pi * 2 / orbit.period(earth_gm), 2))
                << name_of(method);
        }
    }
}

System relativistic_twins(Method method, double step) {
    const State apart = to_state({0.75, 0.5, 0, 0, 90}, 1);
    System system = system_of({body("A", 0.5, apart.position * 0.5, apart.velocity * 0.5),
                               body("B", 0.5, apart.position * -0.5, apart.velocity * -0.5)},
                              method, step);
    system.relativity = true;
    system.relativity_model = RelativityModel::full;
    system.speed_of_light = 300;
    return system;
}

TEST(Corrections, FullRelativityTurnsATwinsOrbitByBothMasses) {
    for (const auto& [method, step] :
         {std::pair{Method::adaptive, 0.0}, {Method::wisdom_holman, 0.01}, {Method::rk4, 0.002}}) {
        Simulation simulation(relativistic_twins(method, step));
        simulation.advance_to(100 * 2 * pi);
        const double expected = 100 * 3 * 360 / (300.0 * 300 * 0.75);
        EXPECT_NEAR(
            to_elements(simulation.state(0) - simulation.state(1), 1).argument_of_periapsis - 90,
            expected, 0.01 * expected)
            << name_of(method);
        EXPECT_LT(simulation.energy_error().value(), 1e-7) << name_of(method);
    }
}

TEST(Corrections, AShipFeelsWhatALightBodyFeelsAndAllHaveTheSameBitsEverywhere) {
    System system = relativistic_twins(Method::adaptive, 0);
    system.bodies[0].radius = 0.1;
    system.bodies[0].j2 = 0.3;
    system.bodies[0].spin.tilt = 40;
    system.bodies.push_back(body("C", 1e-30, {5, 0, 0}, {0, 0.44, 0.05}));
    const Vec3 light = run(system, 200).bodies[2].state.position;
    expect_same_bits_everywhere([&] { return state_bytes(run(system, 20)); });
    system.bodies[2].mass = system.bodies[2].gm = 0;
    system.bodies[2].kind = BodyKind::ship;
    EXPECT_LT(miss(run(system, 200).bodies[2], light), 1e-9);
}

TEST(Corrections, ASavedRunGoesOnExactly) {
    const Workspace folder;
    const std::string simulate = "nebula simulate -q ";
    const std::string example = "$SOURCE/examples/solar-system.toml ";
    folder.must_run(simulate + example + "--until 2000-02-01 --save half.toml");
    EXPECT_EQ(folder.must_run(simulate + "half.toml --until 2000-03-01 | tail -n 11"),
              folder.must_run(simulate + example + "--until 2000-03-01 | tail -n 11"));
    EXPECT_THAT(
        folder.run("nebula simulate half.toml --until 2000-02-02 --set body.Earth.axial_tilt=5")
            .err,
        HasSubstr("[resume] is ignored"));
}

}  // namespace
}  // namespace nebula::test
