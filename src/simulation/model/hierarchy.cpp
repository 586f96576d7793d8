#include "simulation/model/hierarchy.h"

#include <algorithm>
#include <array>

#include "core/math/portable_math.h"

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

/// Whether a place goes to `sphere` rather than to the one that holds it so far.
inline bool Hierarchy::claims(const Sphere& sphere, const Vec3& position,
                              const Sphere& holder) const {
    const double squared = length_squared(position - sphere.center);
    return squared < sphere.radius_squared && sphere.radius_squared < holder.radius_squared &&
           squared < length_squared(position - spheres_[*sphere.parent].center);
}

void Hierarchy::size_spheres() {
    sweep_.arrange(spheres_.size(), [&](std::size_t rank) { return spheres_[rank].center; });
    holders_.assign(spheres_.size(), 0);
    for (std::size_t rank = 1; rank < spheres_.size(); ++rank) {
        Sphere& sphere = spheres_[rank];
        const std::size_t parent = holders_[rank];
        if (parent != sphere.parent) {
            const double ratio = sphere.mass / spheres_[parent].mass;
            sphere.scale_squared = ratio / portable::root(ratio, 5);
            sphere.parent = parent;
        }
        sphere.radius_squared =
            length_squared(sphere.center - spheres_[parent].center) * sphere.scale_squared;
        const Vec3 center = sphere.center;
        const double squared = sphere.radius_squared;
        sweep_.for_near(center, std::sqrt(squared), [&](std::span<const Sweep::Point> near) {
            while (!near.empty()) {
                // Sifted without a branch, which among equals could not be foreseen.
                std::array<std::size_t, 64> inside;
                std::size_t count = 0;
                const auto batch = near.first(std::min(near.size(), inside.size()));
                for (const auto& [along, position, other] : batch) {
                    inside[count] = other;
                    count += static_cast<std::size_t>(length_squared(position - center) < squared) &
                             static_cast<std::size_t>(other > rank);
                }
                for (const std::size_t other : std::span(inside).first(count)) {
                    if (claims(sphere, spheres_[other].center, spheres_[holders_[other]]))
                        holders_[other] = rank;
                }
                near = near.subspan(batch.size());
            }
        });
    }
}

const Hierarchy::Sphere* Hierarchy::sphere_of(std::size_t body) const {
    return body < ranks_.size() && ranks_[body] < spheres_.size() ? &spheres_[ranks_[body]]
                                                                  : nullptr;
}

std::optional<std::size_t> Hierarchy::primary(std::size_t body, const Vec3& position) const {
    if (spheres_.empty()) return std::nullopt;
    const Sphere* sphere = sphere_of(body);
    if (sphere == nullptr) {
        const Sphere* holder = spheres_.data();
        for (const Sphere& other : std::span(spheres_).subspan(1)) {
            if (claims(other, position, *holder)) holder = &other;
        }
        return holder->body;
    }
    if (!sphere->parent) return std::nullopt;
    return spheres_[*sphere->parent].body;
}

double Hierarchy::sphere_of_influence(std::size_t body) const {
    const Sphere* sphere = sphere_of(body);
    return sphere == nullptr ? 0 : std::sqrt(sphere->radius_squared);
}

}  // namespace nebula
