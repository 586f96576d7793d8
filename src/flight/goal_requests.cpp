#include "flight/goal_requests.h"

#include "core/fields/field_builder.h"
#include "core/text.h"
#include "flight/goals.h"

namespace nebula {

const Table* goal_table(Goal goal) {
    using N = GoalNumbers;
    static const FieldBuilder<N> altitude =
        field("altitude", &N::altitude, "Above the primary's radius.")
            .range(-1e60, 1e60)
            .unit(Dimension::length);
    static const Table apsis =
        make_table<N>("One burn, on the other side of the orbit.", {altitude});
    static const Table plane =
        make_table<N>("One burn, where the orbit crosses the XY plane.",
                      {field("inclination", &N::inclination, "From the XY plane.")
                           .range(0, 180)
                           .unit(Dimension::angle)});
    static const Table hohmann = make_table<N>("Two burns, onto a circle.", {altitude});
    static const Table bi_elliptic = make_table<N>(
        "Three burns, onto a circle. It can be cheaper if that is more than 12 times as wide as "
        "the orbit now.",
        {altitude, field("turn_at", &N::turn_at, "The altitude at which it turns back.")
                       .positive(1e60)
                       .unit(Dimension::length)});
    switch (goal) {
        case Goal::apoapsis:
        case Goal::periapsis:
            return &apsis;
        case Goal::plane:
            return &plane;
        case Goal::hohmann:
            return &hohmann;
        case Goal::bi_elliptic:
            return &bi_elliptic;
        default:
            return nullptr;
    }
}

GoalNumbers suggest_numbers(Goal goal, const Course::Orbit& orbit) {
    const Elements& conic = orbit.elements;
    const double size =
        goal == Goal::periapsis || !conic.is_bound() ? conic.periapsis() : 1.5 * conic.apoapsis();
    return {round_to_digits(size - orbit.primary_radius, 3), round_to_digits(2 * size, 2),
            std::round(conic.inclination)};
}

GoalPlan plan_goal(Simulation simulation, std::size_t ship, Goal goal, const GoalNumbers& numbers,
                   const Progress& progress) {
    using enum GoalPlanner::Place;
    GoalPlanner planner(std::move(simulation), ship, progress);
    const double radius = planner.primary_radius();
    const double distance = radius + numbers.altitude;
    switch (goal) {
        case Goal::circle_now:
            planner.circularize(now);
            break;
        case Goal::circle_at_apoapsis:
            planner.circularize(apoapsis);
            break;
        case Goal::circle_at_periapsis:
            planner.circularize(periapsis);
            break;
        case Goal::apoapsis:
            planner.set_apsis(apoapsis, distance);
            break;
        case Goal::periapsis:
            planner.set_apsis(periapsis, distance);
            break;
        case Goal::plane:
            planner.change_plane(numbers.inclination);
            break;
        case Goal::hohmann:
            planner.hohmann(distance);
            break;
        case Goal::bi_elliptic:
            planner.bi_elliptic(distance, radius + numbers.turn_at);
            break;
    }
    return {planner.maneuvers(), planner.first_node()};
}

}  // namespace nebula
