#include "simulation/run/contact.h"

#include <algorithm>

namespace nebula {
namespace {

/// Twice the most that the cubic through the ends strays from its chord.
double bulge_of(const Encounter& e) {
    const double duration = e.end - e.start;
    const Vec3 chord = e.after.position - e.before.position;
    return 0.5 * std::sqrt(std::max(length_squared(e.before.velocity * duration - chord),
                                    length_squared(e.after.velocity * duration - chord)));
}

/// That cubic stands for the path only while the stretch is a small part of an orbit.
bool ends_show_the_path(const Encounter& e) {
    const double duration = e.end - e.start;
    const auto brief = [&](const State& state) {
        const double squared = length_squared(state.position);
        return duration * duration * (length_squared(state.velocity) + e.gm / std::sqrt(squared)) <
               squared;
    };
    return e.gm == 0 || (brief(e.before) && brief(e.after));
}

bool comes_within_reach(const Encounter& e, double bulge) {
    return distance_from_origin(e.before.position, e.after.position) - bulge <= e.distance;
}

/// Halves the stretch, the earlier half first, and drops each part that is certainly clear.
std::optional<double> search(const Encounter& e, const std::function<State(double)>& relative_state,
                             int depth, int& patience) {
    if (length(e.before.position) <= e.distance) return e.start;
    // Patience only runs out on a step of many thousands of orbits.
    const bool shown = ends_show_the_path(e) || --patience < 0;
    const double middle = e.start + (e.end - e.start) / 2;
    if (middle == e.start || middle == e.end || depth > 70) {
        // What still turns within the clock's last digit is two points meeting.
        return comes_within_reach(e, 0) || !shown ? std::optional(e.end) : std::nullopt;
    }
    // Deep down the bulge is all rounding, and heeding it would double the work at each level.
    if (shown && !comes_within_reach(e, depth < 24 ? bulge_of(e) : 0)) return std::nullopt;
    Encounter early = e;
    Encounter late = e;
    early.end = late.start = middle;
    early.after = late.before = relative_state(middle);
    if (!is_finite(early.after)) return middle;
    const auto found = search(early, relative_state, depth + 1, patience);
    return found ? found : search(late, relative_state, depth + 1, patience);
}

}  // namespace

double touching_distance(double radii, const Vec3& position, const Vec3& other_position) {
    const Vec3 size = glm::max(glm::abs(position), glm::abs(other_position));
    return std::max(radii, 4e-15 * std::max({size.x, size.y, size.z}));
}

bool may_touch(const Encounter& encounter) {
    return comes_within_reach(encounter, bulge_of(encounter)) || !ends_show_the_path(encounter);
}

std::optional<double> first_contact(Encounter encounter,
                                    const std::function<State(double)>& relative_state) {
    const auto& [position, velocity] = encounter.before;
    const bool parting = dot(position, velocity) * (encounter.end - encounter.start) > 0;
    if (parting && std::abs(length(position) - encounter.distance) < 1e-7 * encounter.distance) {
        encounter.distance *= 1 - 2e-7;
    }
    if (!is_finite(encounter.before) || !is_finite(encounter.after)) return std::nullopt;
    int patience = 1000000;
    return search(encounter, relative_state, 0, patience);
}

}  // namespace nebula
