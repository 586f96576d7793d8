#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "orbit/apsides.h"

namespace nebula {

/// A pass counts as an approach within so many spheres of influence.
inline constexpr double approach_spheres = 3;

enum class EventKind {
    impact,     ///< `body` is removed.
    periapsis,  ///< `other` is the primary; around a pair, `other_state` is their center's.
    apoapsis,
    closest_approach,  ///< To a heavier body that it does not orbit.
    escape,    ///< From the sphere of influence of `other` or, for the heaviest, the system.
    maneuver,  ///< An impulse, or the start of a finite burn. `other` is what it is relative to.
    landing,   ///< On `other`.
    takeoff,
    budget_spent,  ///< By the throttle, which closes. `other` is the ship too.
    graze,         ///< A hard hit, after which both go on.
    breakup,       ///< By the tides of `other`. `body` is removed.
};

inline EventKind apsis_kind(const Turn& turn) {
    return turn.is_nearest ? EventKind::periapsis : EventKind::apoapsis;
}

inline bool is_apsis(EventKind kind) {
    return kind == EventKind::periapsis || kind == EventKind::apoapsis;
}

enum class Fate { none, merged, destroyed, swallowed, landed, shattered, grazed, torn };

/// Bodies are numbered as in the System, then belt particles, and then grains.
struct Event {
    double time = 0;
    EventKind kind = EventKind::impact;
    std::size_t body = 0;
    std::size_t other = 0;
    State state;  ///< Of `body`, in the world frame, just before the event.
    State other_state;
    Fate fate = Fate::none;
    std::optional<double> ground_speed;  ///< Of a ship as it meets a true ground.
    std::size_t maneuver = 0;            ///< Its number, for that kind.

    /// Center to center.
    double distance() const { return length(state.position - other_state.position); }
    bool operator==(const Event&) const = default;
};

constexpr std::string_view name_of(EventKind kind) {
    switch (kind) {
        case EventKind::impact:
            return "impact";
        case EventKind::periapsis:
            return "periapsis";
        case EventKind::apoapsis:
            return "apoapsis";
        case EventKind::closest_approach:
            return "closest_approach";
        case EventKind::escape:
            return "escape";
        case EventKind::maneuver:
            return "maneuver";
        case EventKind::landing:
            return "landing";
        case EventKind::takeoff:
            return "takeoff";
        case EventKind::budget_spent:
            return "budget_spent";
        case EventKind::graze:
            return "graze";
        case EventKind::breakup:
            return "breakup";
    }
    return {};
}

/// Puts events in the order that a clock running this way (1 or -1) meets them.
void sort_events(std::vector<Event>& events, double direction);

}  // namespace nebula
