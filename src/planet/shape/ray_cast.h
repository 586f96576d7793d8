#pragma once

#include "planet/shape/shape.h"

namespace nebula {

/// In radii from the center. No ground or water is farther out.
double ground_bound(const Shape& shape);

/// Where a ray, in the planet's frame and radii, first meets the ground: the origin itself if that
/// is under it. It looks at every 1/32 of the way so far, and at least every 1/4000 of a radius, so
/// it can miss what is thinner.
std::optional<Vec3> cast_ray(const Shape& shape, Sea sea, const Vec3& origin,
                             const Vec3& unit_direction, double reach);

}  // namespace nebula
