#include "simulation/escape.h"

#include <algorithm>

#include "orbit/elements.h"

namespace nebula {
namespace {

bool is_bound(const State& relative, double gm) {
    return length_squared(relative.velocity) * length(relative.position) < 2 * gm;
}

}  // namespace

bool has_escaped(const System& system, std::span<const State> states,
                 std::span<const std::size_t> massive, std::size_t body, double direction) {
    if (massive.empty()) return false;
    const std::vector<Body>& bodies = system.bodies;
    const std::size_t heaviest =
        std::ranges::max(massive, {}, [&](std::size_t i) { return bodies[i].mass; });
    const auto bound_to_heaviest = [&](std::size_t i) {
        return i == heaviest || bodies[i].pinned ||
               is_bound(states[i] - states[heaviest], mutual_gm(bodies[i], bodies[heaviest]));
    };
    if (bodies[heaviest].gm == 0 || bound_to_heaviest(body)) return false;

    State center;
    double gm = 0;
    for (const std::size_t other : massive) {
        if (other == body) continue;
        center = center + states[other] * bodies[other].gm;
        gm += bodies[other].gm;
    }
    center = bodies[heaviest].pinned ? states[heaviest] : center * (1 / gm);
    const State relative = states[body] - center;
    gm += bodies[heaviest].pinned ? 0 : bodies[body].gm;
    if (is_bound(relative, gm) || dot(relative.position, relative.velocity) * direction <= 0)
        return false;

    double edge = 10 * std::max(to_elements(relative, gm).periapsis(), bodies[heaviest].radius);
    for (const std::size_t other : massive) {
        if (other != body && (bodies[other].mass > bodies[body].mass || bound_to_heaviest(other))) {
            edge = std::max(edge, 3 * length(states[other].position - center.position));
        }
    }
    return length(relative.position) > edge;
}

}  // namespace nebula
