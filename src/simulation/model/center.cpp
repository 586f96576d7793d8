#include "simulation/model/center.h"

#include <fmt/format.h>

#include "core/text.h"

namespace nebula {

bool is_held(const System& system, const Center& center) {
    return std::ranges::any_of(center,
                               [&](std::size_t body) { return system.bodies[body].pinned; });
}

State center_state(const System& system, const Center& center) {
    return center_state(system, center,
                        [&](std::size_t body) { return system.bodies[body].state; });
}

double center_gm(const System& system, const Center& center) {
    double gm = 0;
    for (const std::size_t body : center) gm += system.bodies[body].gm;
    return gm;
}

double center_mass(const System& system, const Center& center) {
    double mass = 0;
    for (const std::size_t body : center) mass += system.bodies[body].mass;
    return mass;
}

double orbit_mu(const System& system, const Center& center, double gm) {
    return center_gm(system, center) + (is_held(system, center) ? 0 : gm);
}

Center find_center(const System& system, const Names& names) {
    Center center;
    for (const std::string& name : names) {
        const std::size_t body = find_body(system, name);
        if (!includes(center, body)) center.push_back(body);
    }
    return center;
}

Names names_of(const System& system, const Center& center) {
    Names names;
    for (const std::size_t body : center) names.push_back(system.bodies[body].name);
    return names;
}

std::string center_label(const Names& names) {
    return fmt::format("{}", fmt::join(names, " + "));
}

std::string center_label(const System& system, const Center& center) {
    return center_label(names_of(system, center));
}

Names split_names(std::string_view typed, const Names& known) {
    if (std::ranges::count(known, typed) > 0) return {std::string(typed)};
    if (typed.starts_with('[') && typed.ends_with(']')) typed = typed.substr(1, typed.size() - 2);
    Names names;
    for (std::size_t at = 0; at <= typed.size();) {
        const std::size_t comma = std::min(typed.find(',', at), typed.size());
        names.emplace_back(trim(typed.substr(at, comma - at)));
        at = comma + 1;
    }
    return names;
}

}  // namespace nebula
