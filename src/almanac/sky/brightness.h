#pragma once

#include <span>
#include <vector>

#include "core/math/angles.h"
#include "simulation/model/system.h"

namespace nebula {

/// What a sky needs to know of a system's looks.
struct SkyLights {
    struct Look {
        double luminosity = 0;  ///< In Suns.
        double albedo = 0;      ///< Geometric.
        bool has_air = false;
    };
    std::vector<Look> bodies;
    double au = 0;  ///< In the system's units.

    bool shines(std::size_t body) const { return bodies[body].luminosity > 0; }
};

/// One body that is somewhere.
struct PlacedBody {
    std::size_t body = 0;
    Vec3 position{0};
    double radius = 0;
};

/// How bright a body looks from the origin, in the magnitudes of astronomers: lower is brighter,
/// and it is infinite for a dark one. Balls are taken to be matte.
double magnitude_of(const SkyLights& lights, const PlacedBody& seen,
                    std::span<const PlacedBody> stars);

/// The faintest that an eye can see.
inline constexpr double naked_eye_magnitude = 6.5;

/// Where a body appears, from its state relative to the viewer: where it was when its light left.
inline State as_seen(const State& relative, double speed_of_light) {
    return {relative.position - relative.velocity * (length(relative.position) / speed_of_light),
            relative.velocity};
}

/// In radians.
inline double angular_radius(double radius, double distance) {
    return radius > 0 ? std::asin(std::min(radius / distance, 1.0)) : 0;
}

}  // namespace nebula
