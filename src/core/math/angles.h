#pragma once

#include "core/math/vec.h"

/// Angles between vectors of any length, in radians. Their last bits may differ between machines.
namespace nebula {

inline double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(length(cross(a, b)), dot(a, b));
}

/// From -pi to pi, counterclockwise as seen from the tip of an axis of length 1.
inline double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    return std::atan2(dot(cross(from, to), axis), dot(from, to) - dot(from, axis) * dot(to, axis));
}

}  // namespace nebula
