#pragma once

#include <cmath>
#include <numbers>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace nebula {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;

inline double length_squared(const Vec3& v) {
    return dot(v, v);
}

/// Of the nearest point on a line segment.
inline double distance_from_origin(const Vec3& from, const Vec3& to) {
    const Vec3 chord = to - from;
    const double along = -dot(from, chord);
    if (along <= 0) return length(from);
    const double squared = length_squared(chord);
    return along >= squared ? length(to) : length(from + chord * (along / squared));
}

/// For any finite vector but zero. An exact scaling comes first, so that squares neither overflow
/// nor vanish.
inline Vec3 direction_of(const Vec3& v) {
    int exponent = 0;
    std::frexp(std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}), &exponent);
    const Vec3 scaled(std::ldexp(v.x, -exponent), std::ldexp(v.y, -exponent),
                      std::ldexp(v.z, -exponent));
    return scaled / length(scaled);
}

inline bool is_finite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

}  // namespace nebula
