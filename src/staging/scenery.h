#pragma once

#include <optional>

#include "planet/planet.h"

namespace nebula {

/// In meters.
inline constexpr double eye_height = 1.7;

/// A place to stand, in the planet's frame.
struct Viewpoint {
    Vec3 direction{0, 0, 1};
    double heading = 0;  ///< Degrees east of north.
};

/// Looks for open ground with a wide view of heights, water and woods: all over the planet, or
/// within some kilometers of `near`. With `to_light`, it keeps to where that is well up. Throws
/// InputError if the planet has no fine ground, or no such place. `altitude`, in radii, is the
/// camera's.
Viewpoint find_scenery(const Planet& planet, const std::optional<Vec3>& near,
                       const std::optional<Vec3>& to_light, double season, double altitude = 0);

/// Toward an afternoon sun that lights the view from the side.
Vec3 flattering_light(const Planet& planet, const Viewpoint& viewpoint);

}  // namespace nebula
