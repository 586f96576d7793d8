#pragma once

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/math/vec.h"

/// Each gives the same bits on every platform.
namespace nebula {

/// Evenly over the part of a sphere that is above `lowest` in z.
inline Vec3 draw_direction(Random& random, double lowest = -1) {
    const double z = random.uniform(lowest, 1);
    const auto [sin, cos] = portable::sin_cos_degrees(random.uniform(0, 360));
    const double across = std::sqrt(1 - z * z);
    return {across * cos, across * sin, z};
}

/// With a mean of 1.
inline double draw_exponential(Random& random) {
    return -portable::log(1 - random.uniform());
}

/// With a mean of 0 and a deviation of 1.
inline double draw_normal(Random& random) {
    const double size = std::sqrt(2 * draw_exponential(random));
    return size * portable::sin_cos_degrees(random.uniform(0, 360)).cos;
}

inline Vec3 draw_normals(Random& random) {
    // Braces fix the order of the draws.
    return Vec3{draw_normal(random), draw_normal(random), draw_normal(random)};
}

}  // namespace nebula
