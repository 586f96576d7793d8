#pragma once

#include <algorithm>

#include "simulation/model/system.h"

/// Centers of mass, as things to go around and to look from.
namespace nebula {

inline bool includes(const Center& center, std::size_t body) {
    return std::ranges::find(center, body) != center.end();
}

/// Whether a pinned body keeps it from moving.
bool is_held(const System& system, const Center& center);

/// `state_of(body)` says where each of its bodies is. If some are pinned only they count, since the
/// others swing around them.
template <class StateOf>
State center_state(const System& system, const Center& center, const StateOf& state_of) {
    if (center.size() < 2) return center.empty() ? State{} : state_of(center.front());
    const bool held = is_held(system, center);
    State sum;
    double mass = 0;
    for (const std::size_t body : center) {
        if (held && !system.bodies[body].pinned) continue;
        sum = sum + state_of(body) * system.bodies[body].mass;
        mass += system.bodies[body].mass;
    }
    return mass == 0 ? state_of(center.front()) : sum * (1 / mass);
}
State center_state(const System& system, const Center& center);

double center_gm(const System& system, const Center& center);
double center_mass(const System& system, const Center& center);
/// G(M + m), for something with this `gm` around a center; a held one does not give way.
double orbit_mu(const System& system, const Center& center, double gm);

/// Throws InputError, with the nearest name, when there is no such body.
Center find_center(const System& system, const Names& names);
Names names_of(const System& system, const Center& center);
/// For people: "Terra", or "Pluto + Charon".
std::string center_label(const Names& names);
std::string center_label(const System& system, const Center& center);

/// As typed on a command line: one of the `known` names, whatever it holds, or else names with
/// commas between them.
Names split_names(std::string_view typed, const Names& known);

}  // namespace nebula
