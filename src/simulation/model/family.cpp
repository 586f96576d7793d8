#include "simulation/model/family.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "core/math/portable_math.h"

namespace nebula {

double roche_limit(double radius, double mass, double host_mass) {
    return 2.44 * radius * portable::root(host_mass / mass, 3);
}

double hill_radius(double distance, double pair_mass, double host_mass) {
    return distance * portable::root(pair_mass / (3 * host_mass), 3);
}

Family::Family(const SystemSettings& settings, const System& system)
    : hosts_(system.bodies.size()), guests_(hosts_.size()), lightest_first_(hosts_.size()) {
    const std::vector<Body>& bodies = system.bodies;
    const auto outweighs = [&](std::size_t a, std::size_t b) {
        return nebula::outweighs(system, a, b);
    };
    const auto distance = [&](std::size_t a, std::size_t b) {
        return length(bodies[a].state.position - bodies[b].state.position);
    };
    std::iota(lightest_first_.begin(), lightest_first_.end(), 0);
    std::ranges::sort(lightest_first_,
                      [&](std::size_t a, std::size_t b) { return outweighs(b, a); });
    std::unordered_map<std::string, std::size_t> by_name;
    for (std::size_t i = 0; i < bodies.size(); ++i) by_name[bodies[i].name] = i;

    const Hierarchy hierarchy(system);
    Sweep sweep;
    sweep.arrange(bodies.size(), [&](std::size_t body) { return bodies[body].state.position; });
    // For each body, the heavier ones that it is near and bound to, the heaviest first.
    std::vector<std::vector<std::size_t>> holders(bodies.size());
    const auto hold_lighter = [&](std::size_t body, std::size_t host) {
        const double reach =
            1.5 * hill_radius(distance(body, host), 2 * bodies[body].mass, bodies[host].mass);
        sweep.for_near(bodies[body].state.position, reach, [&](std::span<const Sweep::Point> near) {
            for (const Sweep::Point& point : near) {
                const Body& other = bodies[point.index];
                if (outweighs(body, point.index) &&
                    is_bound(other.state - bodies[body].state, mutual_gm(other, bodies[body])))
                    holders[point.index].push_back(body);
            }
        });
    };
    for (const std::size_t body : std::views::reverse(lightest_first_)) {
        std::optional<std::size_t>& host = hosts_[body];
        host = hierarchy.primary(body, bodies[body].state.position);
        for (const std::size_t other : holders[body]) {
            if (!host || hosts_[other] != host) continue;
            if (distance(body, other) < 1.5 * hill_radius(distance(other, *host),
                                                          bodies[body].mass + bodies[other].mass,
                                                          bodies[*host].mass)) {
                host = other;
            }
        }
        if (const auto& orbit = settings.bodies[body].orbit) {
            std::size_t named = by_name.at(orbit->around.front());
            for (const std::string& name : orbit->around) {
                if (outweighs(by_name.at(name), named)) named = by_name.at(name);
            }
            // A planet of twin stars is given around one of them, and is no moon of it.
            const bool around_both =
                hosts_[named] && distance(body, named) > distance(named, *hosts_[named]);
            // Nor does naming the star undo being bound to a heavier twin.
            const bool has_twin = host && descends_from(*host, named) &&
                                  settings.bodies[*host].orbit &&
                                  settings.bodies[*host].orbit->around == Names{bodies[body].name};
            if (bodies[named].mass > 0 && outweighs(named, body) && !around_both && !has_twin)
                host = named;
        }
        if (host) guests_[*host].push_back(body);
        if (host && bodies[body].mass > 0) hold_lighter(body, *host);
    }
    for (std::size_t host = 0; host < guests_.size(); ++host) {
        std::ranges::stable_sort(guests_[host], {},
                                 [&](std::size_t guest) { return distance(guest, host); });
    }
}

bool Family::descends_from(std::size_t body, std::size_t ancestor) const {
    return hosts_[body] && (hosts_[body] == ancestor || descends_from(*hosts_[body], ancestor));
}

Osculations Family::orbits(const System& system, std::span<const State> states,
                           const std::vector<bool>& present) const {
    Osculations found(size());
    std::vector<State> centers(states.begin(), states.end());
    std::vector<double> gms(size());
    for (const std::size_t host : lightest_first_) {
        const bool held = system.bodies[host].pinned;
        gms[host] = system.bodies[host].gm;
        if (!present[host] || guests_[host].empty()) continue;
        Center center{host};
        for (const std::size_t guest : guests_[host]) {
            if (!present[guest]) continue;
            const Body& body = system.bodies[guest];
            const State relative = centers[guest] - centers[host];
            const double mu = gms[host] + (held ? 0 : gms[guest]);
            if (mu == 0 || relative.position == Vec3(0)) continue;
            if (!body.pinned)
                found[guest] = {host, mu, relative, to_elements(relative, mu), center};

            const bool pairs =
                !body.rogue && is_companion_weight(body.mass, center_mass(system, center));
            if (pairs) center.push_back(guest);
            if (!pairs && (held || body.pinned)) continue;
            gms[host] += gms[guest];
            if (!held || body.pinned)
                centers[host] = centers[host] + relative * (gms[guest] / gms[host]);
        }
    }
    return found;
}

}  // namespace nebula
