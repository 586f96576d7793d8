#include "export/model/orbit_animation.h"
#include "prediction/orbit_lines.h"
#include "prediction/recorder.h"
#include "simulation/analysis/diagnosis.h"
#include "simulation/analysis/orbit_fix.h"
#include "staging/staging.h"
#include "support/support.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

/// With G = 1 the stars weigh 1 together, so a circle of radius 4 takes 16 pi.
std::string twin_stars(const std::string& others) {
    return "system = { gravitational_constant = 1, integrator = 'adaptive' }\n"
           "body = [{ name = 'A', mass = 0.6, radius = 0.01 },\n"
           "{ name = 'B', mass = 0.4, radius = 0.01, orbit = { around = 'A', semi_major_axis = 0.5 "
           "} },\n" +
           others + "]\n";
}
const char* const circling_both =
    "{ name = 'p', mass = 0, orbit = { around = ['A', 'B'], semi_major_axis = 4, true_anomaly = 90 "
    "} }";

TEST(Pairs, AnOrbitAroundSeveralIsAroundTheirCenterOfMass) {
    const Scene scene = scene_of(twin_stars(circling_both));
    // B is at 0.5 with a speed of sqrt(2), and has 0.4 of the mass.
    const State& start = scene.system.bodies[2].state;
    EXPECT_LT(distance(start.position, Vec3(0.2, 4, 0)), 1e-14);
    EXPECT_LT(distance(start.velocity, Vec3(-0.5, 0.4 * std::sqrt(2), 0)), 1e-14);
    EXPECT_THAT(scene.warnings, testing::IsEmpty());

    const Osculation orbit = osculating_orbits(run(scene.system, 1000))[2].value();
    EXPECT_EQ(orbit.center, (Center{0, 1}));
    // The pair's quadrupole is 0.24 (0.5 / 4)^2 = 0.004 of its pull.
    EXPECT_NEAR(orbit.elements.semi_major_axis(), 4, 0.04);
    EXPECT_LT(orbit.elements.eccentricity, 0.01);
}

TEST(Pairs, CentersMayComeLaterInTheFileAndMistakesAreNamed) {
    const System system = scene_of(R"(body = [
        { name = 'p', mass = 0, orbit = { around = ['B', 'A'], semi_major_axis = 9 } },
        { name = 'B', mass = 1, orbit = { around = ['A'], semi_major_axis = 2 } },
        { name = 'A', mass = 3 }])")
                              .system;
    EXPECT_EQ(system.bodies[0].state.position, Vec3(9.5, 0, 0));

    const auto error_with = [](const std::string& around) {
        return error_of(
            [&] { scene_of(twin_stars(circling_both), {"body.p.orbit.around=" + around}); });
    };
    EXPECT_THAT(error_with("A,Bb"), HasSubstr("no body is named \"Bb\""));
    EXPECT_THAT(error_with("A,A"), HasSubstr("different names"));
    EXPECT_THAT(error_with("[]"), HasSubstr("different names"));
    EXPECT_THAT(error_with("A,p"), HasSubstr("that it is part of"));
    EXPECT_EQ(error_with("[B,A]"), "no error");
    EXPECT_EQ(error_with("['B', 'A']"), "no error");
}

TEST(Pairs, AnOrbitAroundOneThatEnclosesTheOtherKeepsItsMeaningWithAWarning) {
    for (const char* named : {"A", "B"}) {
        const Scene scene =
            scene_of(twin_stars(circling_both), {std::string("body.p.orbit.around=") + named});
        EXPECT_THAT(scene.warnings,
                    testing::ElementsAre(HasSubstr("write around = [\"A\", \"B\"]")));
        EXPECT_EQ(scene.system.bodies[2].state.position.x, *named == 'A' ? 0 : 0.5);
    }
}

TEST(Pairs, APlanetOfOneTwinBelongsToItOnEverySide) {
    for (const int angle : {0, 90, 180}) {
        const Scene scene = scene_of(
            twin_stars("{ name = 'p', mass = 0, orbit = { around = 'A', semi_major_axis = 0.1 } }"),
            {"body.p.orbit.true_anomaly=" + std::to_string(angle)});
        const Osculation orbit = osculating_orbits(scene.system)[2].value();
        EXPECT_EQ(orbit.center, Center{0}) << angle;
        EXPECT_LT(orbit.elements.eccentricity, 1e-12);
        EXPECT_THAT(scene.warnings, testing::IsEmpty());
    }
}

TEST(Pairs, ALightMoonIsPartOfACenterOnlyWhereTheFileSaysSo) {
    const auto center_with = [](const std::string& around) {
        const Scene scene = scene_of(twin_stars(circling_both),
                                     {"body.B.mass=0.006", "body.p.orbit.around=" + around});
        const Osculation orbit = osculating_orbits(scene.system)[2].value();
        EXPECT_LT(orbit.elements.eccentricity, 1e-12);
        return orbit.center;
    };
    EXPECT_EQ(center_with("A"), Center{0});
    EXPECT_EQ(center_with("A,B"), (Center{0, 1}));
}

TEST(Pairs, APairGoesAroundAThirdAsOne) {
    // Their center of mass is at 50, at the circular speed for a total mass of 12.5.
    const System system = system_of(
        {body("Sun", 10.5, Vec3(0)), body("a", 1, {49.5, 0, 0}, {0, 0.5 - std::sqrt(0.5), 0}),
         body("b", 1, {50.5, 0, 0}, {0, 0.5 + std::sqrt(0.5), 0})},
        Method::adaptive);
    Simulation simulation(system);
    Recorder(
        simulation, [](const Event& event) { EXPECT_NE(event.kind, EventKind::escape); },
        std::nullopt)
        .advance_to(30);
    const auto orbits = osculating_orbits(system);
    EXPECT_EQ(orbits[1]->travelers, (Center{1, 2}));
    EXPECT_NEAR(orbits[1]->elements.semi_major_axis(), 50, 1e-10);
    EXPECT_NEAR(orbits[2]->elements.semi_major_axis(), 1, 1e-10);
}

TEST(Pairs, ApsidesAreOfTheCenterOfMass) {
    Simulation simulation(scene_of(twin_stars(circling_both), {"body.p.orbit.semi_major_axis=16",
                                                               "body.p.orbit.eccentricity=0.5"})
                              .system);
    std::vector<double> distances;
    Recorder(
        simulation,
        [&](const Event& event) {
            if (event.body == 2) distances.push_back(event.distance());
        },
        std::nullopt)
        .advance_to(2 * pi * 64);
    EXPECT_THAT(distances,
                testing::ElementsAre(testing::DoubleNear(24, 0.05), testing::DoubleNear(8, 0.02)));
}

TEST(Pairs, AllThreeAreDrawnAsCirclesAroundTheCenterOfMass) {
    const std::vector<OrbitLine> lines =
        orbit_lines(scene_of(twin_stars(circling_both)).system, {.count = 3, .limit = 20});
    ASSERT_EQ(lines.size(), 3U);
    for (const OrbitLine& line : lines) {
        const double radius = std::array{0.2, 0.3, 4.0}[line.body];
        for (const Vec3& point : line.points)
            ASSERT_NEAR(distance(point, Vec3(0.2, 0, 0)), radius, 1e-3 * radius);
        EXPECT_LT(distance(line.points.front(), line.points.back()), 0.1 * radius);
    }
}

TEST(Pairs, AnOverviewThatIsRelativeToThemGoesAlong) {
    const Scene scene = scene_of(twin_stars(circling_both));
    Simulation simulation(scene.system);
    const SystemStage stage(scene, simulation, {.relative_to = {0, 1}});
    const Vec3 first = stage.view(simulation).camera.position;
    simulation.advance_to(10);
    EXPECT_LT(
        distance(stage.view(simulation).camera.position, first + Vec3(0, 4 * std::sqrt(2), 0)),
        1e-9);
}

TEST(Pairs, AnAnimationGoesOnceAroundThemAndCanHoldThemStill) {
    const Scene scene = scene_of(twin_stars(circling_both));
    EXPECT_NEAR(animation_spans(scene.system, {}).usual, 16 * pi, 1e-9);
    const OrbitAnimation made =
        animate_orbits(Simulation(scene.system), {0, 1}, 16 * pi, 10, 1, {});
    for (const Vec3f& place : made.bodies[1].positions.values)
        ASSERT_NEAR(length(place), 0.3, 1e-5);

    const Workspace folder;
    folder.write("s.toml", twin_stars(circling_both));
    const std::string command = "nebula export s.toml --resolution 4 --texture-size 16 -o s.glb";
    EXPECT_THAT(folder.run(command).err, HasSubstr("--relative-to \"A,B\" keeps them in place"));
    EXPECT_THAT(folder.must_run(command + " --relative-to A,B 2>&1"),
                testing::Not(HasSubstr("drift")));
}

TEST(Pairs, ABeltCirclesBothAndFollowsTheirMerger) {
    const std::string belt =
        "belt = [{ around = ['A', 'B'], count = 5, inner_radius = 4, outer_radius = 4 }]";
    for (const char* eccentricity : {"0", "0.99"}) {
        Simulation simulation(scene_of(twin_stars("") + belt,
                                       {std::string("body.B.orbit.eccentricity=") + eccentricity,
                                        "body.B.orbit.true_anomaly=180"})
                                  .system);
        const State center = simulation.center_now({0, 1});
        simulation.advance_to(3);
        EXPECT_EQ(simulation.system().belts[0].settings.around.size(),
                  simulation.is_alive(1) ? 2U : 1U);
        EXPECT_NEAR(distance(simulation.rock(0, 3)->state.position,
                             center.position + center.velocity * 3.0),
                    4, 1e-9);
    }
}

TEST(Pairs, APlanetTooNearIsMovedOutAroundBoth) {
    const Scene scene = scene_of(twin_stars(circling_both), {"body.p.orbit.semi_major_axis=0.8"});
    const Family family(scene.settings, scene.system);
    const StabilityReport report = check_stability(Simulation(scene.system), family, 300);
    EXPECT_THAT(Diagnosis(scene.system, family).likely_cause(report.failures.at(0)),
                HasSubstr("around a pair"));
    const OrbitSettings fixed =
        find_fix(scene.settings, 300).value().settings.bodies[2].orbit.value();
    EXPECT_EQ(fixed.around, (Names{"A", "B"}));
    // Holman and Wiegert (1999) put the edge at 2.3 separations.
    EXPECT_THAT(*fixed.semi_major_axis, testing::AllOf(testing::Gt(1), testing::Lt(2)));
}

TEST(Pairs, TheRealExamplesHaveTheirPublishedOrbitsAndLast) {
    struct Known {
        const char* file;
        std::size_t body;
        Center center;
        double axis;
    };
    // The files give periods, so these sizes check the masses and the center too.
    for (const auto& [file, number, center, axis] : {Known{"kepler-16", 1, {0}, 0.22431 * si::au},
                                                     {"kepler-16", 2, {0, 1}, 0.7048 * si::au},
                                                     {"pluto", 1, {0}, 19596e3},
                                                     {"pluto", 2, {0, 1}, 48694e3},
                                                     {"trappist-1", 1, {0}, 0.01154 * si::au},
                                                     {"trappist-1", 7, {0}, 0.06189 * si::au}}) {
        SCOPED_TRACE(file);
        const Scene scene =
            open_scene(disk_sources(), source_path(std::string("examples/") + file + ".toml"));
        EXPECT_THAT(scene.warnings, testing::IsEmpty());
        const Osculation orbit = osculating_orbits(scene.system)[number].value();
        EXPECT_EQ(orbit.center, center);
        // Nix's published size is its mean distance, which the pair's swing makes 0.5% larger.
        EXPECT_NEAR(orbit.elements.semi_major_axis(), axis,
                    (axis == 48694e3 ? 0.006 : 0.001) * axis);
        EXPECT_TRUE(check_stability(Simulation(scene.system), Family(scene.settings, scene.system),
                                    50 * orbit.elements.period(orbit.mu))
                        .survived());
    }
}

TEST(Pairs, TheCommandLineNamesThemAndLooksFromThem) {
    const Workspace folder;
    folder.write("s.toml", twin_stars(circling_both));
    EXPECT_THAT(folder.must_run("nebula info s.toml"),
                testing::ContainsRegex("p +A \\+ B +50.27 +4 +0.0000"));
    EXPECT_THAT(folder.must_run("nebula simulate s.toml --until 0 --relative-to A,B"),
                HasSubstr(",p,0,0,0,4,0,-0.5,"));
    EXPECT_THAT(folder.run("nebula info s.toml --quiet --set body.p.orbit.around=A").err,
                testing::ContainsRegex("warning: .*encloses \"B\""));
}

}  // namespace
}  // namespace nebula::test
