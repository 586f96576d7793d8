#include "simulation/run/energy.h"

#include <algorithm>

namespace nebula {
namespace {

/// What the first post-Newtonian term adds to the energy that it conserves, for each unit of mass.
double relativistic_part(const System& system, const State& relative, double gm) {
    if (!system.relativity) return 0;
    const double v2 = length_squared(relative.velocity);
    const double depth = gm / length(relative.position);
    return (0.375 * v2 * v2 + 1.5 * depth * v2 + 0.5 * depth * depth) /
           (system.speed_of_light * system.speed_of_light);
}

}  // namespace

Energy energy_among(const System& system, std::span<const std::size_t> massive,
                    std::span<const std::size_t> among) {
    if (massive.empty()) return {};
    const std::size_t heaviest =
        std::ranges::max(massive, {}, [&](std::size_t i) { return system.bodies[i].mass; });
    std::vector<bool> is_among(system.bodies.size());
    for (const std::size_t i : among) is_among[i] = true;
    double kinetic = 0;
    double potential = 0;
    for (const std::size_t i : among) {
        const Body& body = system.bodies[i];
        kinetic += 0.5 * body.mass * length_squared(body.state.velocity);
        for (const std::size_t j : massive) {
            if (j >= i && is_among[j]) continue;  // Each pair once.
            const Body& other = system.bodies[j];
            const State relative = body.state - other.state;
            if (other.gm == 0 || relative.position == Vec3(0)) continue;
            potential += body.mass * other.gm / length(relative.position);
            if (j == heaviest) kinetic += body.mass * relativistic_part(system, relative, other.gm);
            if (i == heaviest) kinetic += other.mass * relativistic_part(system, relative, body.gm);
        }
    }
    return {kinetic - potential, kinetic + potential};
}

Energy specific_energy(const System& system, const State& relative, double gm) {
    const double kinetic =
        0.5 * length_squared(relative.velocity) + relativistic_part(system, relative, gm);
    const double potential = gm / length(relative.position);
    return {kinetic - potential, kinetic + potential};
}

}  // namespace nebula
