#include "flight/goals.h"

#include "flight/transfer.h"
#include "prediction/course.h"
#include "support/orbit_cases.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

using Place = GoalPlanner::Place;

Simulation ship_on(const Elements& orbit) {
    System system = ship_around_earth(to_state(orbit, earth_gm));
    system.bodies[1].kind = BodyKind::ship;
    return Simulation(system);
}

TEST(Goals, HohmannAndBiEllipticMatchTheReferenceCases) {
    std::vector<Json> cases = orbit_cases("kind", "hohmann");
    cases.push_back(orbit_cases("kind", "bi_elliptic").at(0));
    ASSERT_EQ(cases.size(), 3U);
    for (const Json& each : cases) {
        const Json& in = each["input"];
        const Json& expected = each["expected"];
        const double tolerance = each["tolerance"]["rel"];
        GoalPlanner planner(ship_on({.semi_latus_rectum = in["r1"]}), 1);
        in.contains("rb") ? planner.bi_elliptic(in["r2"], in["rb"]) : planner.hohmann(in["r2"]);
        ASSERT_EQ(planner.maneuvers().size(), expected["dv"].size());
        for (std::size_t i = 0; i < planner.maneuvers().size(); ++i)
            EXPECT_NEAR(
                std::get<double>(planner.maneuvers()[i].delta_v) / expected["dv"][i].get<double>(),
                1, tolerance)
                << each["id"];
        EXPECT_NEAR(planner.time() / expected["t"].get<double>(), 1, tolerance) << each["id"];
    }
}

TEST(Goals, EachReachesWhatItNames) {
    const Elements start{.semi_latus_rectum = 9000,
                         .eccentricity = 0.2,
                         .inclination = 30,
                         .ascending_node = 40,
                         .argument_of_periapsis = 70,
                         .true_anomaly = 100};
    const auto after = [&](const Elements& from, const std::function<void(GoalPlanner&)>& goal) {
        GoalPlanner planner(ship_on(from), 1);
        goal(planner);
        Simulation flown = ship_on(from);
        for (const ManeuverSettings& maneuver : planner.maneuvers()) flown.add_maneuver({maneuver});
        flown.advance_to(1e5);
        return to_elements(flown.state(1), earth_gm);
    };
    for (const Place place : {Place::now, Place::periapsis, Place::apoapsis})
        EXPECT_LT(
            after(start, [&](GoalPlanner& planner) { planner.circularize(place); }).eccentricity,
            1e-12);
    const Elements raised =
        after(start, [](GoalPlanner& planner) { planner.set_apsis(Place::apoapsis, 30000); });
    EXPECT_NEAR(raised.apoapsis(), 30000, 1e-7);
    EXPECT_NEAR(raised.periapsis(), 7500, 1e-7);
    EXPECT_NEAR(
        after(start, [](GoalPlanner& planner) { planner.set_apsis(Place::periapsis, 6600); })
            .periapsis(),
        6600, 1e-7);
    for (const double from : {0, 30, 180}) {
        for (const double argument : {70, 250}) {
            Elements tilted = start;
            tilted.inclination = from;
            tilted.argument_of_periapsis = argument;
            const Elements turned =
                after(tilted, [](GoalPlanner& planner) { planner.change_plane(55); });
            EXPECT_NEAR(turned.inclination, 55, 1e-8) << from;
            EXPECT_NEAR(turned.eccentricity, 0.2, 1e-11);
        }
    }
    EXPECT_THAT(error_of([&] {
                    after(start,
                          [](GoalPlanner& planner) { planner.set_apsis(Place::apoapsis, 7000); });
                }),
                HasSubstr("set the periapsis instead"));
    EXPECT_THAT(error_of([&] {
                    after({.semi_latus_rectum = 7000},
                          [](GoalPlanner& planner) { planner.circularize(Place::apoapsis); });
                }),
                HasSubstr("is a circle"));
}

TEST(Course, IsTheRunsOwnFutureAndNamesTheEncounter) {
    const Scene scene = open_scene(disk_sources(), source_path("examples/flight/school.toml"));
    Simulation simulation(scene.system);
    // The example's burns are worked out for Terra alone, to four digits.
    const Course tutor = plot_course(
        Simulation(
            open_scene(disk_sources(), scene.document.path(), {{"body.Luna.mass=0"}}).system),
        3);
    EXPECT_NEAR(tutor.orbit->elements.semi_major_axis(), 210, 0.1);
    EXPECT_LT(tutor.orbit->elements.eccentricity, 1e-3);
    const Transfer transfer = plan_transfer(simulation, {.ship = 2, .target = 1, .altitude = 6});
    simulation.add_maneuver({transfer.maneuvers.at(0)});
    const Course cadet = plot_course(simulation, 2);
    EXPECT_NEAR(cadet.next_encounter(0)->altitude, 6, 1e-4);
    EXPECT_THAT(describe(cadet, 0, Units::game), HasSubstr("Passes 6 above Luna"));
    const PathPoint& last = cadet.legs.back().path.points().back();
    simulation.advance_to(last.time);
    EXPECT_EQ(simulation.state(2), last.state);
}

TEST(Transfer, GoesThereAndBackAgain) {
    Simulation simulation(
        open_scene(disk_sources(), source_path("examples/flight/school.toml")).system);
    for (const auto& [target, altitude] : {std::pair{1U, 6.0}, {0U, 20.0}}) {
        const Transfer transfer = plan_transfer(
            simulation, {.ship = 2, .target = target, .altitude = altitude, .capture = true});
        for (const ManeuverSettings& maneuver : transfer.maneuvers)
            simulation.add_maneuver({maneuver});
        Simulation flown = simulation;
        flown.advance_to(transfer.arrival + 0.01);
        const Body& body = flown.system().bodies[target];
        const Elements parked = to_elements(flown.state(2) - flown.state(target), body.gm);
        EXPECT_NEAR(parked.semi_major_axis(), body.radius + altitude, 0.01);
        EXPECT_LT(parked.eccentricity, 1e-3);
    }
}

}  // namespace
}  // namespace nebula::test
