#include <set>

#include "simulation/analysis/diagnosis.h"
#include "simulation/analysis/orbit_fix.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

SystemSettings around_a_star(const std::string& bodies) {
    return scene_of(
               "system = { gravitational_constant = 1, integrator = 'adaptive' }\n"
               "body = [{ name = 'Star', mass = 1, radius = 0.05 },\n" +
               bodies + "]")
        .settings;
}

StabilityReport check(const SystemSettings& settings, double until) {
    const System system = build_system(settings);
    return check_stability(Simulation(system), Family(settings, system), until);
}

struct Doomed {
    const char* bodies;
    Mishap what;
    std::size_t body;
    const char* cause;
};

constexpr std::array doomed{
    Doomed{"{ name = 'a', mass = 1e-6, position = [1, 0, 0], velocity = [0, 0.1, 0] }",
           Mishap::impact, 1, "its periapsis is"},
    Doomed{"{ name = 'a', mass = 1e-6, position = [1, 0, 0] }", Mishap::impact, 1,
           "its periapsis is"},
    Doomed{"{ name = 'a', mass = 1e-6, position = [1, 0, 0], velocity = [0, 1.5, 0] }",
           Mishap::ejection, 1, "escape speed"},
    Doomed{"{ name = 'a', mass = 1e-3, orbit = { around = 'Star', semi_major_axis = 1 } },"
           "{ name = 'b', mass = 1e-8, orbit = { around = 'a', semi_major_axis = 0.055 } }",
           Mishap::moon_lost, 2, "Hill sphere"},
    Doomed{"{ name = 'a', mass = 1e-5, orbit = { around = 'Star', semi_major_axis = 1 } },"
           "{ name = 'b', mass = 1e-6, orbit = { around = 'Star', semi_major_axis = 1.5, "
           "eccentricity = 0.5, true_anomaly = 99 } }",
           Mishap::orbits_crossing, 2, "overlaps"},
    Doomed{"{ name = 'a', mass = 2e-3, radius = 0.01, position = [1, 0, 0], velocity = [0, 1, 0] },"
           "{ name = 'b', mass = 1e-3, radius = 0.01, position = [-1.2, 0, 0], velocity = [0, "
           "-0.913, 0] },"
           "{ name = 'c', mass = 1e-9, position = [1.02, 0, 0], velocity = [0, 1.316, 0] }",
           Mishap::orbits_crossing, 2, "mutual Hill radii"},
};

TEST(Stability, NamesWhatWentWrongAndWhy) {
    for (const Doomed& c : doomed) {
        SCOPED_TRACE(c.bodies);
        const SystemSettings settings = around_a_star(c.bodies);
        const System system = build_system(settings);
        const Family family(settings, system);
        const StabilityFailure failure = check(settings, 200).failures.at(0);
        EXPECT_EQ(name_of(failure.what), name_of(c.what));
        EXPECT_EQ(failure.body, c.body);
        EXPECT_THAT(Diagnosis(system, family).likely_cause(failure), HasSubstr(c.cause));
    }
}

TEST(Stability, AFixSurvivesAndKeepsEveryBodyAndMass) {
    for (const Doomed& c : doomed) {
        SCOPED_TRACE(c.bodies);
        const SystemSettings settings = around_a_star(c.bodies);
        const Fix fix = find_fix(settings, 200).value();
        EXPECT_TRUE(check(fix.settings, 200).survived());
        EXPECT_EQ(fix.changes.size(), 1U);
        ASSERT_EQ(fix.settings.bodies.size(), settings.bodies.size());
        for (std::size_t i = 0; i < settings.bodies.size(); ++i)
            EXPECT_EQ(fix.settings.bodies[i].mass, settings.bodies[i].mass);
    }
}

/// The greatest ratio between any body's semi-major axes, seen far more often than the check looks.
double widest_swing(const SystemSettings& settings, double until) {
    Simulation simulation(build_system(settings));
    std::vector<Interval> axes(settings.bodies.size());
    double widest = 1;
    for (int look = 0; look <= 10000; ++look) {
        simulation.advance_to(until * look / 10000);
        for (std::size_t i = 1; i < axes.size(); ++i) {
            const Elements conic = to_elements(simulation.state(i) - simulation.state(0),
                                               1 + simulation.system().bodies[i].gm);
            if (!conic.is_bound()) return HUGE_VAL;
            axes[i].include(conic.semi_major_axis());
            widest = std::max(widest, axes[i].high / axes[i].low);
        }
    }
    return widest;
}

TEST(Stability, AScatteredBodyHasNotSurvivedAndAFixLeavesNone) {
    std::size_t scattered = 0;
    for (int angle = 0; angle < 360; angle += 45) {
        SCOPED_TRACE(angle);
        const SystemSettings settings = around_a_star(
            "{ name = 'a', mass = 0.02, orbit = { around = 'Star', semi_major_axis = 1, "
            "eccentricity = 0.1 } },"
            "{ name = 'b', mass = 0.004, orbit = { around = 'Star', semi_major_axis = 1.5, "
            "true_anomaly = " +
            std::to_string(angle) + " } }");
        for (const StabilityFailure& failure : check(settings, 40).failures)
            scattered += failure.what == Mishap::scattered ? 1 : 0;
        EXPECT_LT(widest_swing(find_fix(settings, 400).value().settings, 400), 1.5);
    }
    EXPECT_GT(scattered, 0U);
}

TEST(Stability, AFixIsSmall) {
    // The periapsis is 0.04 and must pass 0.05, which e = 0.95 does.
    const Fix fix =
        find_fix(
            around_a_star("{ name = 'a', mass = 0, orbit = { around = 'Star', semi_major_axis = 1, "
                          "eccentricity = 0.96, true_anomaly = 180 } }"),
            20)
            .value();
    EXPECT_THAT(fix.changes.at(0).after.periapsis(),
                testing::AllOf(testing::Gt(0.05), testing::Lt(0.07)));
}

TEST(Stability, SpreadsOutACrowdedSystem) {
    std::string bodies;
    for (int i = 0; i < 6; ++i) {
        bodies +=
            "{ name = 'p" + std::to_string(i) +
            "', mass = 1e-3, radius = 0.005, orbit = { around = 'Star', semi_major_axis = 1." +
            std::to_string(i) + ", true_anomaly = " + std::to_string(i * 137) + " } },";
    }
    const SystemSettings settings = around_a_star(bodies);
    ASSERT_FALSE(check(settings, 300).survived());
    EXPECT_TRUE(check(find_fix(settings, 300).value().settings, 300).survived());
}

TEST(Stability, TheSolarSystemSurvivesWithTheMoonsTrueRanges) {
    const StabilityReport report =
        check(open_scene(disk_sources(), source_path("examples/solar-system.toml")).settings,
              20 * si::year);
    EXPECT_TRUE(report.survived());
    EXPECT_NEAR(report.bodies[3].orbits, 20, 0.01);
    EXPECT_NEAR(report.bodies[4].eccentricity.low, 0.026, 0.002);
    EXPECT_NEAR(report.bodies[4].eccentricity.high, 0.077, 0.002);
}

TEST(Stability, TwinsTrojansAndTheFigureEightSurvive) {
    for (const char* bodies :
         {"{ name = 'a', mass = 1e-3, position = [1.01, 0, 0], velocity = [0, 1.158, 0] },"
          "{ name = 'b', mass = 1e-3, position = [0.99, 0, 0], velocity = [0, 0.842, 0] }",
          "{ name = 'a', mass = 1e-3, orbit = { around = 'Star', semi_major_axis = 1, eccentricity "
          "= 0.03 } },"
          "{ name = 'b', mass = 1e-9, orbit = { around = 'Star', semi_major_axis = 1, true_anomaly "
          "= 60 } },"
          "{ name = 'c', mass = 1e-9, orbit = { around = 'Star', semi_major_axis = 1, true_anomaly "
          "= -60 } }",
          "{ name = 'a', mass = 0.8, orbit = { around = 'Star', semi_major_axis = 0.2 } },"
          "{ name = 'b', mass = 1e-4, position = [2, 0, 0], velocity = [0, 2.3, 0] }"}) {
        EXPECT_TRUE(check(around_a_star(bodies), 100).survived()) << bodies;
    }
    EXPECT_TRUE(
        check(open_scene(disk_sources(), source_path("examples/figure-eight.toml")).settings, 100)
            .survived());
    EXPECT_TRUE(
        check(open_scene(disk_sources(), source_path("examples/home/system.toml")).settings, 20000)
            .survived());
}

TEST(Stability, FixesAPlanetOfTwinStars) {
    const SystemSettings settings = around_a_star(
        "{ name = 'twin', mass = 1, orbit = { around = 'Star', semi_major_axis = 0.2 } },"
        "{ name = 'b', mass = 1e-5, position = [-2, 0, 0], velocity = [0, -1, 0] }");
    ASSERT_FALSE(check(settings, 60).survived());
    const Fix fix = find_fix(settings, 60).value();
    EXPECT_EQ(fix.changes.at(0).body, 2U);
    EXPECT_TRUE(check(fix.settings, 60).survived());
}

TEST(Stability, AMoonLeavesWithItsEjectedPlanetAndEqualsHaveNoOrbitCount) {
    const auto failures =
        check(around_a_star(
                  "{ name = 'a', mass = 1e-3, position = [1, 0, 0], velocity = [0, 2, 0] },"
                  "{ name = 'b', mass = 0, orbit = { around = 'a', semi_major_axis = 0.01 } }"),
              30)
            .failures;
    ASSERT_EQ(failures.size(), 2U);
    EXPECT_EQ(failures[1].what, Mishap::ejection);
    EXPECT_EQ(failures[1].time, 0);
    EXPECT_EQ(
        check(open_scene(disk_sources(), source_path("examples/figure-eight.toml")).settings, 20)
            .bodies[1]
            .orbits,
        0);
}

TEST(Stability, NotesTheRocheLimit) {
    const SystemSettings settings = around_a_star(
        "{ name = 'a', mass = 2e-6, radius = 0.01, orbit = { around = 'Star', periapsis = 0.9 } }");
    const System system = build_system(settings);
    const Family family(settings, system);
    EXPECT_THAT(Diagnosis(system, family).inside_roche_limit(1).value_or(""),
                HasSubstr("Roche limit of 1 "));
}

}  // namespace
}  // namespace nebula::test
