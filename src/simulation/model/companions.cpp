#include "simulation/model/companions.h"

namespace nebula {

Companions::Companions(const System& system, const Hierarchy& hierarchy,
                       std::span<const State> states) {
    const auto state_of = [&](std::size_t body) { return states[body]; };

    std::multimap<std::size_t, std::size_t> candidates;
    // The lightest first, so that each companion already has its own.
    for (std::size_t rank = hierarchy.count(); rank-- > 0;) {
        const std::size_t host = hierarchy.body_at(rank);
        const Body& own = system.bodies[host];
        // Generously bound, since each of the two may be swung by a companion of its own.
        if (const auto above = hierarchy.primary(host, {});
            above && !own.rogue && is_companion_weight(own.mass, system.bodies[*above].mass) &&
            is_bound(states[host] - states[*above], 4 * (own.gm + system.bodies[*above].gm)))
            candidates.emplace(*above, host);

        std::vector<std::pair<double, std::size_t>> guests;
        for (auto [entry, end] = candidates.equal_range(host); entry != end; ++entry)
            guests.emplace_back(distance(states[entry->second].position, states[host].position),
                                entry->second);
        if (guests.empty()) continue;
        std::ranges::sort(guests);

        Center inner{host};
        for (const auto& [from_host, guest] : guests) {
            if (!is_companion_weight(system.bodies[guest].mass, center_mass(system, inner)))
                continue;
            const Center group = group_of(guest);
            const State apart =
                center_state(system, group, state_of) - center_state(system, inner, state_of);
            if (!is_bound(apart, center_gm(system, inner) + center_gm(system, group))) continue;
            inner.insert(inner.end(), group.begin(), group.end());
            links_[host].push_back(
                {guest, length(apart.position), center_state(system, inner, state_of).position});
        }
    }
}

Companions::Companions(const System& system)
    : Companions(system, Hierarchy(system), states_of(system)) {}

void Companions::add_group(std::size_t body, Center& center) const {
    center.push_back(body);
    if (!has_any(body)) return;
    for (const Link& link : links_.at(body)) add_group(link.companion, center);
}

Center Companions::group_of(std::size_t body) const {
    Center group;
    add_group(body, group);
    return group;
}

Center Companions::center_for(std::size_t body, const Vec3& position, std::size_t primary) const {
    Center center{primary};
    if (!has_any(primary)) return center;
    for (const Link& link : links_.at(primary)) {
        if (link.companion == body || distance(position, link.center) <= link.separation) break;
        add_group(link.companion, center);
    }
    return center;
}

std::vector<Center> Companions::centers() const {
    std::vector<Center> all;
    for (const auto& [primary, links] : links_) {
        Center center{primary};
        for (const Link& link : links) {
            add_group(link.companion, center);
            all.push_back(center);
        }
    }
    return all;
}

}  // namespace nebula
