#pragma once

#include "core/fields/fields.h"
#include "prediction/course.h"

namespace nebula {

/// A goal as a person asks for it: which one, and a few numbers.

enum class Goal {
    circle_now,
    circle_at_apoapsis,
    circle_at_periapsis,
    apoapsis,
    periapsis,
    plane,
    hohmann,
    bi_elliptic
};

/// Altitudes are above the primary's radius. The help text is in goal_table().
struct GoalNumbers {
    double altitude = 0;
    double turn_at = 0;
    double inclination = 0;
};

/// Describes those of the GoalNumbers that the goal reads. Null if it reads none.
const Table* goal_table(Goal goal);

/// Numbers to start from, for a ship on this orbit.
GoalNumbers suggest_numbers(Goal goal, const Course::Orbit& orbit);

struct GoalPlan {
    std::vector<ManeuverSettings> maneuvers;
    double first_node = 0;
};

/// From where the ship's plan ends. Throws InputError, with the reason, if the goal cannot be
/// reached.
GoalPlan plan_goal(Simulation simulation, std::size_t ship, Goal goal, const GoalNumbers& numbers,
                   const Progress& progress = {});

}  // namespace nebula
