#include "simulation/run/energy.h"

#include <algorithm>

#include "gravity/forces/corrections.h"
#include "gravity/tree/crowd_pulls.h"
#include "simulation/swarms/grain_rows.h"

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

/// The same for these bodies as a whole, when each has its term.
double full_relativistic_part(const System& system, std::span<const std::size_t> bodies) {
    double sum = 0;
    for (const std::size_t i : bodies) {
        const Vec3& own = system.bodies[i].state.velocity;
        double depth = 0;
        double part = 0.375 * length_squared(own) * length_squared(own);
        for (const std::size_t j : bodies) {
            const auto& [position, other] = system.bodies[j].state;
            const Vec3 apart = position - system.bodies[i].state.position;
            if (apart == Vec3(0)) continue;
            const double share = system.bodies[j].gm / length(apart);
            depth += share;
            part += share * (1.5 * length_squared(own) - 1.75 * dot(own, other) -
                             0.25 * dot(apart, own) * dot(apart, other) / length_squared(apart));
        }
        sum += system.bodies[i].mass * (part + 0.5 * depth * depth);
    }
    return sum / (system.speed_of_light * system.speed_of_light);
}

/// How much deeper the body's bulge makes its well, for each unit of mass.
double bulge_depth(const Body& body, const Vec3& place) {
    return body.j2 == 0 ? 0 : -body.gm * bulge_potential(equator_of(body), place);
}

/// Point masses, as the kernels take them.
struct MassRows {
    explicit MassRows(std::size_t count) : position(count) { gm.reserve(count); }

    void add(double mass, double own_gm, const State& state) {
        position.set(gm.size(), state.position);
        gm.push_back(own_gm);
        kinetic += 0.5 * mass * length_squared(state.velocity);
    }

    Vec3Rows position;
    std::vector<double> gm;
    double kinetic = 0;
};

}  // namespace

Energy total_energy(const System& system, std::span<const std::size_t> massive) {
    const double g = system.gravitational_constant;
    const auto energy = [&](double kinetic, double depth) {
        const double potential = g > 0 ? depth / g : 0;
        return Energy{kinetic - potential, kinetic + potential};
    };
    MassRows bodies(massive.size());
    bool is_plain = !system.relativity;
    for (const std::size_t i : massive) {
        bodies.add(system.bodies[i].mass, system.bodies[i].gm, system.bodies[i].state);
        is_plain = is_plain && system.bodies[i].j2 == 0;
    }
    // The kernels know neither relativity nor bulges, which matter less than a crowd's own errors.
    const Crowding crowding = crowding_of_bodies(system);
    const Energy own =
        crowding.wants_tree(massive.size()) || system.softening > 0 ||
                (is_plain && massive.size() > 256)
            ? energy(bodies.kinetic, CrowdField(crowding, bodies.gm, bodies.position).depth())
            : energy_among(system, massive, massive);
    if (system.swarms.empty()) return own;

    MassRows grains(grain_count(system));
    for (const Swarm& swarm : system.swarms) {
        for (const Grain& grain : *swarm.grains)
            grains.add(grain.mass, grain.mass * g, grain.state);
    }
    const Crowding among = crowding_of_grains(system);
    const Energy more =
        energy(grains.kinetic, CrowdField(among, grains.gm, grains.position).depth() +
                                   exact_depth(point_masses(bodies.position, bodies.gm),
                                               grains.position, grains.gm, among.softening));
    return {own.total + more.total, own.magnitude + more.magnitude};
}

Energy energy_among(const System& system, std::span<const std::size_t> massive,
                    std::span<const std::size_t> among) {
    if (massive.empty()) return {};
    const std::size_t heaviest =
        std::ranges::max(massive, {}, [&](std::size_t i) { return system.bodies[i].mass; });
    std::vector<bool> is_among(system.bodies.size());
    for (const std::size_t i : among) is_among[i] = true;
    const bool is_full = system.relativity && system.relativity_model == RelativityModel::full;
    double kinetic = 0;
    double potential = 0;
    if (is_full) {
        std::vector<std::size_t> rest;
        std::ranges::copy_if(massive, std::back_inserter(rest),
                             [&](std::size_t i) { return !is_among[i]; });
        std::vector<std::size_t> all = rest;
        all.insert(all.end(), among.begin(), among.end());
        kinetic = full_relativistic_part(system, all) - full_relativistic_part(system, rest);
    }
    for (const std::size_t i : among) {
        const Body& body = system.bodies[i];
        kinetic += 0.5 * body.mass * length_squared(body.state.velocity);
        for (const std::size_t j : massive) {
            if (j >= i && is_among[j]) continue;  // Each pair once.
            const Body& other = system.bodies[j];
            const State relative = body.state - other.state;
            if (other.gm == 0 || relative.position == Vec3(0)) continue;
            potential += body.mass * other.gm / length(relative.position);
            potential += body.mass * bulge_depth(other, relative.position) +
                         other.mass * bulge_depth(body, relative.position);
            if (is_full) continue;
            if (j == heaviest) kinetic += body.mass * relativistic_part(system, relative, other.gm);
            if (i == heaviest) kinetic += other.mass * relativistic_part(system, relative, body.gm);
        }
    }
    return {kinetic - potential, kinetic + potential};
}

Energy specific_energy(const System& system, const State& relative, const Body& source) {
    const double gm = source.gm;
    const double kinetic =
        0.5 * length_squared(relative.velocity) + relativistic_part(system, relative, gm);
    const double potential =
        gm / length(relative.position) + bulge_depth(source, relative.position);
    return {kinetic - potential, kinetic + potential};
}

}  // namespace nebula
