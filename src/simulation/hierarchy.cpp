#include "simulation/hierarchy.h"

#include <algorithm>

#include "core/portable_math.h"

namespace nebula {
namespace {

std::vector<double> masses_of(const System& system) {
    std::vector<double> masses;
    masses.reserve(system.bodies.size());
    for (const Body& body : system.bodies) masses.push_back(body.mass);
    return masses;
}

}  // namespace

Hierarchy::Hierarchy(std::span<const double> masses) : ranks_(masses.size(), masses.size()) {
    for (std::size_t body = 0; body < masses.size(); ++body) {
        if (masses[body] > 0) spheres_.push_back({body, masses[body]});
    }
    std::ranges::stable_sort(spheres_, std::greater(), &Sphere::mass);
    for (std::size_t rank = 0; rank < spheres_.size(); ++rank) ranks_[spheres_[rank].body] = rank;
}

Hierarchy::Hierarchy(const System& system) : Hierarchy(masses_of(system)) {
    update([&](std::size_t body) { return system.bodies[body].state.position; });
}

std::size_t Hierarchy::smallest_around(const Vec3& position, std::size_t candidates) const {
    std::size_t best = 0;
    for (std::size_t rank = 1; rank < candidates; ++rank) {
        const Sphere& sphere = spheres_[rank];
        if (length_squared(position - sphere.center) < sphere.radius_squared &&
            sphere.radius_squared < spheres_[best].radius_squared) {
            best = rank;
        }
    }
    return best;
}

void Hierarchy::size_spheres() {
    for (std::size_t rank = 1; rank < spheres_.size(); ++rank) {
        Sphere& sphere = spheres_[rank];
        const std::size_t parent = smallest_around(sphere.center, rank);
        if (parent != sphere.parent) {
            const double ratio = sphere.mass / spheres_[parent].mass;
            sphere.scale_squared = ratio / portable::root(ratio, 5);
            sphere.parent = parent;
        }
        sphere.radius_squared =
            length_squared(sphere.center - spheres_[parent].center) * sphere.scale_squared;
    }
}

const Hierarchy::Sphere* Hierarchy::sphere_of(std::size_t body) const {
    return body < ranks_.size() && ranks_[body] < spheres_.size() ? &spheres_[ranks_[body]]
                                                                  : nullptr;
}

std::optional<std::size_t> Hierarchy::primary(std::size_t body, const Vec3& position) const {
    if (spheres_.empty()) return std::nullopt;
    const Sphere* sphere = sphere_of(body);
    if (sphere == nullptr) return spheres_[smallest_around(position, spheres_.size())].body;
    if (!sphere->parent) return std::nullopt;
    return spheres_[*sphere->parent].body;
}

double Hierarchy::sphere_of_influence(std::size_t body) const {
    const Sphere* sphere = sphere_of(body);
    return sphere == nullptr ? 0 : std::sqrt(sphere->radius_squared);
}

std::vector<std::optional<Osculation>> osculating_orbits(const System& system) {
    const Hierarchy hierarchy(system);
    std::vector<std::optional<Osculation>> orbits(system.bodies.size());
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        const Body& body = system.bodies[i];
        const auto primary = hierarchy.primary(i, body.state.position);
        if (!primary || body.pinned) continue;
        const double mu = mutual_gm(body, system.bodies[*primary]);
        const State state = body.state - system.bodies[*primary].state;
        if (mu > 0 && length_squared(state.position) > 0) {
            orbits[i] = {*primary, mu, state, to_elements(state, mu)};
        }
    }
    return orbits;
}

}  // namespace nebula
