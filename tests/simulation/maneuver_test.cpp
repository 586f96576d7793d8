#include "prediction/prediction.h"
#include "scene/saving.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

/// In kilometers and seconds. The ship starts on +X at 7000, on a circle unless `speed` says
/// otherwise.
Scene with_plan(const std::string& maneuvers, const std::string& speed = "7.546053290107542",
                const std::string& more = "", Method method = Method::adaptive) {
    return scene_of("system = { gravitational_constant = 1, step = 7, integrator = '" +
                    name_of(method) + "' }\nmaneuver = [" + maneuvers +
                    "]\n[[body]]\nname = 'Earth'\ngm = 398600.4418\nradius = 6371\n[[body]]\nname "
                    "= 'S'\nkind = 'ship'\nposition = [7000, 0, 0]\nvelocity = [0, " +
                    speed + ", 0]\n" + more);
}

std::vector<ManeuverReport> reports_of(const Scene& scene, double until) {
    Simulation simulation(scene.system);
    simulation.advance_to(until);
    EXPECT_TRUE(!simulation.is_alive(1) || is_finite(simulation.state(1)));
    return simulation.take_maneuvers();
}

TEST(Maneuver, FiresAtItsExactTimeUnderEveryIntegrator) {
    for (const Method method : all_methods) {
        const Scene scene = with_plan("{ ship = 'S', at = 1234.5, delta_v = 0.5 }",
                                      "7.546053290107542", "", method);
        Simulation framed(scene.system);
        for (int frame = 1; frame < 167; ++frame) framed.advance_to(60 * frame);
        framed.advance_to(10000);
        const System once = run(scene.system, 10000);
        EXPECT_EQ(framed.state(1), once.bodies[1].state);
        EXPECT_LT(miss(once.bodies[1], {-7717.226741, 1924.530875, 0}), 1e-6) << name_of(method);
        EXPECT_NEAR(to_elements(once.bodies[1].state, earth_gm).eccentricity, 0.136909966, 1e-9);
        EXPECT_LT(*framed.energy_error(), 1e-12);
    }
}

TEST(Maneuver, AFiniteBurnIsCenteredOnItsNode) {
    for (const char* burn :
         {"delta_v = 0.5", "kind = 'vector', frame = 'velocity', delta_v = [0.5, 0, 0]"}) {
        const Scene scene =
            with_plan(std::string("{ ship = 'S', at = 1250, acceleration = 0.001, ") + burn + " }");
        const ManeuverReport report = reports_of(scene, 2000).at(0);
        EXPECT_EQ(std::pair(report.time, report.duration), std::pair(1000.0, 500.0));
        const Elements after = to_elements(run(scene.system, 2000).bodies[1].state, earth_gm);
        EXPECT_NEAR(after.semi_major_axis(), 8108.448812, 1e-6);
        EXPECT_NEAR(after.eccentricity, 0.135369882, 1e-9);
        EXPECT_NEAR(after.argument_of_periapsis, 77.0268, 1e-4);
    }
}

TEST(Maneuver, KindsAndFramesPointWhereTheySay) {
    // It climbs at 3 and goes along at 4, relative to an Earth that drifts.
    const auto after = [](const std::string& maneuver) {
        const Scene scene = scene_of(
            "system.integrator = 'adaptive'\nmaneuver = [{ ship = 'S', at = 0, " + maneuver +
            " }]\n"
            "body = [{ name = 'Earth', gm = 1e-20, velocity = [0, 0, 9] }, { name = 'Far', gm = "
            "1e-30, position = [1e6, 0, 0], velocity = [3, 0, 9] },\n"
            "{ name = 'S', kind = 'ship', position = [10, 0, 0], velocity = [3, 4, 9], orientation "
            "= [90, 0, 90] }]");
        return run(scene.system, 1).bodies[2].state.velocity - Vec3(0, 0, 9);
    };
    const std::string vector = "kind = 'vector', delta_v = [5, 10, 15], frame = ";
    for (const auto& [maneuver, expected] : std::vector<std::pair<std::string, Vec3>>{
             {"delta_v = 5", {6, 8, 0}},
             {"delta_v = -2, relative_to = 'Far'", {3, 2, 0}},
             {vector + "'world'", {8, 14, 15}},
             {vector + "'orbit'", {8, 14, 15}},
             {vector + "'velocity'", {3 + 3 + 12, 4 + 4 - 9, 10}},
             {vector + "'ship'", {3 + 15, 4 + 5, 10}},
             {"kind = 'set', frame = 'orbit', delta_v = [0, 7, 0]", {0, 7, 0}}})
        EXPECT_NEAR(distance(after(maneuver), expected), 0, 1e-12) << maneuver;
}

TEST(Maneuver, NodesAreFoundOnThePathAnyNumberOfOrbitsAhead) {
    const auto period_at = [](double speed) {
        return to_elements({{7000, 0, 0}, {0, speed, 0}}, earth_gm).period(earth_gm);
    };
    const double period = period_at(8);
    for (const auto& [node, time] : {std::pair{"at = 'apoapsis'", 0.5 * period},
                                     {"at = 'periapsis'", period},
                                     {"at = 'Apoapsis', orbits = 3", 3.5 * period},
                                     {"at = 1000, orbits = 2", 1000 + 2 * period},
                                     {"at = 'apoapsis', acceleration = 0.001", 0.5 * period}})
        EXPECT_NEAR(
            reports_of(with_plan(std::string("{ ship = 'S', delta_v = 0.1, ") + node + " }", "8"),
                       40000)
                .at(0)
                .node(),
            time, 1e-7)
            << node;
    // An earlier burn moves the later node.
    EXPECT_NEAR(reports_of(with_plan("{ ship = 'S', at = 0, delta_v = 1 }, { ship = 'S', at = "
                                     "'periapsis', delta_v = 0 }",
                                     "8"),
                           40000)
                    .at(1)
                    .time,
                period_at(9), 1e-7);
}

TEST(Maneuver, WhatIsUndefinedIsLeftOutWithTheReason) {
    for (const auto& [plan, speed, reason] :
         {std::tuple{"at = 'apoapsis'", "12", "escaping from \"Earth\", so it has no apoapsis"},
          {"at = 'periapsis'", "12", "past its periapsis"},
          {"at = 'periapsis'", "7.546053290107542", "is a circle"},
          {"at = 5, orbits = 1", "12", "no more orbits"},
          {"at = 0", "0", "at rest"},
          {"at = 'periapsis'", "3", "hits \"Earth\" first"},
          {"at = 9000", "3", "has been destroyed"},
          {"at = 10, acceleration = 0.001", "8", "would have to start at -490"}})
        EXPECT_THAT(
            reports_of(with_plan(std::string("{ ship = 'S', delta_v = 1, ") + plan + " }", speed),
                       10000)
                .at(0)
                .failure,
            HasSubstr(reason));
    EXPECT_THAT(
        reports_of(
            with_plan(
                "{ ship = 'S', at = 50, kind = 'vector', frame = 'orbit', delta_v = [0, 1, 0] }",
                "0"),
            100)
            .at(0)
            .failure,
        HasSubstr("straight up or down"));
    const std::vector<ManeuverReport> late = reports_of(
        with_plan(
            "{ ship = 'S', at = 'apoapsis', delta_v = 0.1 }, { ship = 'S', at = 9, delta_v = 0.1 "
            "}, { ship = 'S', at = 5000, delta_v = 0.3 }, { ship = 'S', at = 5001, delta_v = 0.2 }",
            "8", "delta_v_budget = 0.3"),
        6000);
    EXPECT_THAT(late.at(1).failure, HasSubstr("is past"));
    EXPECT_THAT(late.at(2).failure, HasSubstr("only 0.2 of the budget"));
    EXPECT_EQ(late.at(3).failure, "");
}

TEST(Maneuver, MistakesInTheFileAreNamed) {
    for (const auto& [plan, reason] :
         {std::pair{"ship = 'Earth', at = 1, delta_v = 1", "is no ship"},
          {"ship = 'S', at = -1, delta_v = 1", "is past"},
          {"ship = 'S', at = 'apogee', delta_v = 1", "apoapsis"},
          {"ship = 'S', at = 1, delta_v = [1, 0, 0]", "kind = \"vector\""},
          {"ship = 'S', at = 1, delta_v = 1, kind = 'set'", "three numbers"},
          {"ship = 'S', delta_v = 1", "at is missing"},
          {"ship = 'S', at = 1, delta_v = 1, relative_to = 'S'", "has no mass"}})
        EXPECT_THAT(error_of([plan = plan] { with_plan(std::string("{ ") + plan + " }"); }),
                    HasSubstr(reason));
}

TEST(Maneuver, APlanGivesTheSameBitsAtAnyWarpAcrossSavingAndInItsPrediction) {
    for (const Method method : all_methods) {
        const Scene scene = with_plan(
            "{ ship = 'S', at = 500, delta_v = 0.4 }, { ship = 'S', at = 'apoapsis', orbits = 1, "
            "kind = 'vector', frame = 'orbit', delta_v = [0.1, 0.2, 0.1], acceleration = 2e-4 },"
            "{ ship = 'S', at = 'periapsis', kind = 'set', frame = 'orbit', delta_v = [0, 7.4, 0], "
            "acceleration = 1e-3 }, { ship = 'S', at = 'apoapsis', delta_v = 0.05 }",
            "7.6",
            "delta_v_budget = 3\n[[body]]\nname = 'Moon'\ngm = 4900\norbit = { around = 'Earth', "
            "semi_major_axis = 60000 }",
            method);
        constexpr double until = 30000;
        Simulation at_once(scene.system);
        at_once.advance_to(until);
        const std::vector<ManeuverReport> reports = at_once.take_maneuvers();
        ASSERT_EQ(std::ranges::count(reports, "", &ManeuverReport::failure), 4);

        // At 60 frames a second: in real time through a burn's start, and otherwise 100,000 times
        // as fast.
        Simulation framed(scene.system);
        while (framed.time() < until)
            framed.advance_to(std::min(
                {framed.time() + (std::abs(framed.time() - reports[1].time) < 5 ? 1 : 1e5) / 60,
                 framed.time() < reports[1].time - 5 ? reports[1].time - 4 : until}));
        EXPECT_EQ(framed.state(1), at_once.state(1));

        for (const double stop : {100.0, 500.0, 8000.0, reports[1].node(), reports[2].node() + 1,
                                  reports[3].time - 1}) {
            Simulation first(scene.system);
            first.advance_to(stop);
            const Scene saved = scene_of(saved_text(scene, first, scene.document.path()));
            std::vector<std::string> notices;
            Simulation resumed = start_simulation(saved, notices);
            resumed.advance_to(until);
            EXPECT_EQ(resumed.state(1), at_once.state(1)) << name_of(method) << stop;
            EXPECT_EQ(resumed.system().bodies[1].delta_v_budget,
                      at_once.system().bodies[1].delta_v_budget);
            // Without [resume], what is left of the plan still does the same.
            if (method == Method::adaptive) {
                EXPECT_LT(miss(run(saved.system, until).bodies[1], at_once.state(1).position), 1e-5)
                    << stop;
            }
        }
        const Prediction future = predict(Simulation(scene.system), {.span = until});
        EXPECT_EQ(future.paths[1].points().back().state, at_once.state(1));
        EXPECT_EQ(std::ranges::count(future.events, EventKind::maneuver, &Event::kind), 4);
    }
}

TEST(Maneuver, APredictionThatStopsShortOfANodeSaysSo) {
    const Prediction future =
        predict(Simulation(with_plan("{ ship = 'S', at = 864000, delta_v = 0.1 }").system),
                {.span = 12 * si::day, .steps = 100});
    EXPECT_TRUE(future.is_cut_short() && future.maneuvers.empty());
    EXPECT_LT(future.reached, 864000);
}

}  // namespace
}  // namespace nebula::test
