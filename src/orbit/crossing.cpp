#include "orbit/crossing.h"

#include <algorithm>

#include "core/math/portable_math.h"

namespace nebula {

Ellipse::Ellipse(const Elements& elements)
    : nearest_(elements.periapsis()),
      farthest_(elements.apoapsis()),
      eccentricity_(elements.eccentricity),
      semi_latus_rectum_(elements.semi_latus_rectum) {
    const State start = to_state({.semi_latus_rectum = 1,
                                  .inclination = elements.inclination,
                                  .ascending_node = elements.ascending_node,
                                  .argument_of_periapsis = elements.argument_of_periapsis},
                                 1);
    x_ = start.position;
    y_ = start.velocity;
    pole_ = cross(x_, y_);
}

/// Orbits in different planes come near only in an arc around the line where the planes meet, and
/// along that arc 1 / r changes by at most e / p a radian.
bool Ellipse::meets_near_a_node(const Ellipse& other, double margin) const {
    const Vec3 node = cross(pole_, other.pole_);
    const double tilt = length(node);
    const double inner = std::max(nearest_, other.nearest_) - margin;
    if (!(margin < 0.5 * inner * tilt)) return true;
    const double arc = 1.1 * margin / (inner * tilt);

    const double own_slope = eccentricity_ / semi_latus_rectum_;
    const double other_slope = other.eccentricity_ / other.semi_latus_rectum_;
    const double level = 1 / semi_latus_rectum_ - 1 / other.semi_latus_rectum_;
    const double swing = dot(x_ * own_slope - other.x_ * other_slope, node) / tilt;
    return !(std::abs(std::abs(level) - std::abs(swing)) >
             (own_slope + other_slope) * arc + margin / (inner * inner));
}

bool Ellipse::crosses(const Ellipse& other, double margin) const {
    if (eccentricity_ < other.eccentricity_) return other.crosses(*this, margin);
    if (!may_cross(other, margin)) return false;

    // Walks the thinner ellipse, measuring from the rounder one: outward, and out of its plane.
    const double major = (nearest_ + farthest_) / 2;
    const double minor = std::sqrt(major * semi_latus_rectum_);
    constexpr int samples = 120;
    Vec3 previous(0);
    for (int i = 0; i <= samples; ++i) {
        const auto [sin, cos] = portable::sin_cos_degrees(360.0 * i / samples);
        const Vec3 point = x_ * (major * (cos - eccentricity_)) + y_ * (minor * sin);
        const Vec2 level(dot(point, other.x_), dot(point, other.y_));
        const double reach = length(level);
        const Vec3 offset(
            reach - other.semi_latus_rectum_ / (1 + other.eccentricity_ * level.x / reach),
            dot(point, other.pole_), 0);
        if (i > 0 && distance_from_origin(previous, offset) <= margin) return true;
        previous = offset;
    }
    return false;
}

}  // namespace nebula
