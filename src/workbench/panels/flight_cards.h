#pragma once

#include "editing/inspect/slider_scale.h"
#include "workbench/workbench.h"

/// What the inspector's cards show of the running system, and of a ship's plan.
namespace nebula {

bool shows_motion(const Session& session);

/// Speed, mass and surface gravity, which change the running system alone.
struct LiveNumber {
    const char* name;
    Dimension dimension;
    void (*set)(System&, std::size_t, double);

    Field field() const { return {.range = {0, 1e60}, .dimension = dimension}; }
    /// For the selected body.
    ValueSink sink(Workbench& bench) const;
};
const std::array<LiveNumber, 3>& live_numbers();

struct MotionReadings {
    std::string text;
    struct Number {
        double value = 0;
        bool is_enabled = true;
        bool is_shown = false;
        std::optional<SliderScale> scale;  ///< In place of the one that its field suggests.
    };
    std::array<Number, 3> numbers;
};
/// Of the selected body.
MotionReadings motion_readings(const Session& session);

struct PlanSummary {
    std::string heading;
    std::string outcome;
    std::string failures;
    /// The next few, by their numbers in the file, each with the text of a button that reopens it.
    std::vector<std::pair<std::size_t, std::string>> burns;
};
/// Of the selected ship.
PlanSummary plan_summary(const Session& session);

/// The living bodies that it could aim at or be measured from.
Names other_bodies(const Session& session, bool needs_mass);

/// In the order of Planner::Node.
inline constexpr std::array node_names{"Now", "Apoapsis", "Periapsis", "Pick"};
Planner::Node shown_node(const Planner& planner);
void set_node_time(Planner& planner, double time);
void set_planned_frame(Planner& planner, ManeuverFrame frame);
void set_planned_part(Planner& planner, std::size_t axis, double speed);

}  // namespace nebula
