#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orbit/elements.h"
#include "simulation/model/center.h"
#include "simulation/model/sweep.h"
#include "simulation/model/system.h"

namespace nebula {

/// Who goes around whom. A body's primary is the heavier body with the smallest sphere of influence
/// that contains it, or else the heaviest. (The strongest pull will not do: the Sun pulls the Moon
/// harder than the Earth does.) Of equal masses, the earlier in the list counts as the heavier.
/// Between near equals, a sphere stops halfway to the heavier body.
class Hierarchy {
public:
    Hierarchy() = default;

    /// Bodies are numbered as their masses are here. Call update() before asking anything.
    explicit Hierarchy(std::span<const double> masses);
    explicit Hierarchy(const System& system);

    /// `position_of(body)` is asked only about bodies with mass.
    template <class PositionOf>
    void update(const PositionOf& position_of) {
        for (Sphere& sphere : spheres_) sphere.center = position_of(sphere.body);
        size_spheres();
    }

    /// Nothing for the heaviest body, or when no body has mass. The position is that of a
    /// massless body, and is not needed for others.
    std::optional<std::size_t> primary(std::size_t body, const Vec3& position) const;

    /// Whether `body`, which has mass, is `ancestor` or goes around it at any remove.
    bool is_within(std::optional<std::size_t> body, std::size_t ancestor) const {
        while (body && body != ancestor) body = primary(*body, {});
        return body.has_value();
    }

    /// Laplace's: the distance from its primary times the mass ratio to the power 2/5.
    double sphere_of_influence(std::size_t body) const;

    /// The bodies with mass, by rank: the heaviest is 0.
    std::size_t count() const { return spheres_.size(); }
    std::size_t body_at(std::size_t rank) const { return spheres_[rank].body; }

private:
    struct Sphere {
        std::size_t body = 0;
        double mass = 0;
        Vec3 center{0};
        double radius_squared = INFINITY;
        std::optional<std::size_t> parent;  ///< An earlier sphere.
        double scale_squared = 0;           ///< Changes only with the parent.
    };

    void size_spheres();
    bool claims(const Sphere& sphere, const Vec3& position, const Sphere& holder) const;
    const Sphere* sphere_of(std::size_t body) const;

    std::vector<Sphere> spheres_;     ///< Heaviest first.
    std::vector<std::size_t> ranks_;  ///< Each body's place among the spheres, if it has one.
    Sweep sweep_;
    std::vector<std::size_t> holders_;  ///< By rank: the smallest sphere found around each so far.
};

inline bool outweighs(const System& system, std::size_t body, std::size_t other) {
    return std::pair(-system.bodies[body].mass, body) <
           std::pair(-system.bodies[other].mass, other);
}

}  // namespace nebula
