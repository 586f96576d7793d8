#include "simulation/model/osculation.h"

#include <unordered_map>

namespace nebula {
namespace {

/// Of the heaviest body's mass: from here on a body is its near equal.
constexpr double peer_share = 0.2;
/// More near equals than this are a crowd.
constexpr std::size_t most_peers = 12;

/// A file may name a center whose lighter bodies are no companions, such as the Earth and the Moon.
/// They count for as long as the body is outside them.
void add_named(const System& system, const Body& body,
               const std::unordered_map<std::string_view, std::size_t>& numbers, Center& center) {
    const Body& primary = system.bodies[center.front()];
    if (std::ranges::count(body.circles, primary.name) == 0) return;
    for (const std::string& name : body.circles) {
        const auto found = numbers.find(name);
        if (found != numbers.end() && !includes(center, found->second) &&
            distance(system.bodies[found->second].state.position, primary.state.position) <
                distance(body.state.position, primary.state.position))
            center.push_back(found->second);
    }
}

}  // namespace

std::size_t heaviest_body(const System& system) {
    return static_cast<std::size_t>(std::ranges::max_element(system.bodies, {}, &Body::mass) -
                                    system.bodies.begin());
}

Osculations osculating_orbits(const System& system) {
    const bool names_centers =
        std::ranges::any_of(system.bodies, [](const Body& body) { return !body.circles.empty(); });
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (std::size_t i = 0; names_centers && i < system.bodies.size(); ++i)
        numbers[system.bodies[i].name] = i;
    const Hierarchy hierarchy(system);
    const Companions companions(system, hierarchy, states_of(system));

    Osculations orbits(system.bodies.size());
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        const Body& body = system.bodies[i];
        const auto primary = hierarchy.primary(i, body.state.position);
        if (!primary || body.pinned || body.perch) continue;
        Center travelers = companions.group_of(i);
        const State own = center_state(system, travelers);
        Center center = companions.center_for(i, own.position, *primary);
        add_named(system, body, numbers, center);
        const double mu = orbit_mu(system, center, center_gm(system, travelers));
        const State state = own - center_state(system, center);
        if (mu > 0 && length_squared(state.position) > 0)
            orbits[i] = {*primary,
                         mu,
                         state,
                         to_elements(state, mu),
                         std::move(center),
                         std::move(travelers)};
    }
    return orbits;
}

std::vector<Center> centers_of_mass(const System& system) {
    std::vector<Center> centers = Companions(system).centers();
    for (const auto& orbit : osculating_orbits(system)) {
        const auto is_it = [&](const Center& known) {
            return std::ranges::is_permutation(known, orbit->center);
        };
        if (orbit && orbit->center.size() > 1 && std::ranges::none_of(centers, is_it))
            centers.push_back(orbit->center);
    }
    return centers;
}

Center find_tangle(const System& system) {
    const Body& heaviest = system.bodies[heaviest_body(system)];
    Center equals;
    for (std::size_t i = 0; i < system.bodies.size() && !heaviest.pinned; ++i) {
        if (system.bodies[i].mass > peer_share * heaviest.mass) equals.push_back(i);
    }
    if (equals.size() < 3) return {};
    if (equals.size() > most_peers) return equals;

    const auto apart = [&](std::size_t a, std::size_t b) {
        return distance(system.bodies[a].state.position, system.bodies[b].state.position);
    };
    for (const std::size_t a : equals) {
        for (const std::size_t b : equals) {
            // Triples last when the third is about this much farther out.
            const auto keeps_away = [&](std::size_t third) {
                return third == a || third == b ||
                       apart(a, third) + apart(b, third) > 6 * apart(a, b);
            };
            if (a < b && std::ranges::all_of(equals, keeps_away)) return {};
        }
    }
    return equals;
}

Peers::Peers(const System& system, const Osculations& orbits)
    : is_peer_(orbits.size()), center_(find_tangle(system)) {
    for (const std::size_t body : center_) is_peer_[body] = true;
    const std::size_t heaviest = heaviest_body(system);
    const Body& host = system.bodies[heaviest];
    if (!center_.empty() || host.pinned) {
        if (center_.size() > most_peers) center_.clear();
        return;
    }

    const Osculation* nearest = nullptr;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        const Body& body = system.bodies[i];
        if (!orbits[i] || orbits[i]->primary != heaviest) continue;
        const bool pairs = orbits[i]->elements.is_bound() && !body.rogue &&
                           is_companion_weight(body.mass, host.mass);
        if ((pairs || body.mass > peer_share * host.mass) &&
            (nearest == nullptr ||
             length(orbits[i]->state.position) < length(nearest->state.position)))
            nearest = &*orbits[i];
    }
    if (nearest == nullptr) return;
    is_peer_[heaviest] = is_peer_[nearest->travelers.front()] = true;
    center_ = nearest->center;
    center_.insert(center_.end(), nearest->travelers.begin(), nearest->travelers.end());
}

}  // namespace nebula
