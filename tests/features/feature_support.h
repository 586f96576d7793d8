#pragma once

#include <fmt/core.h>

#include "core/math/places.h"
#include "support/support.h"

namespace nebula::test {

/// A planet of 1,000 m with hills, a sea and a climate.
inline const std::string hilly_planet = R"([planet]
radius = 1000
[[layer]]
name = "land"
strength = 0.02
frequency = 2
ground_level = 0.97
[ocean]
coverage = 0.3
shelf = 0.2
[color.climate]
)";

inline const std::string smooth_planet = "[planet]\nradius = 1000\n";

inline std::string feature_text(const std::string& kind, const std::string& keys) {
    return fmt::format("[[feature]]\nkind = '{}'\n{}\n", kind, keys);
}

/// In meters above the radius.
inline double height_at(const Planet& planet, const Vec3& direction) {
    return GroundSamples(planet.shape(), std::span(&direction, 1)).heights[0] *
           planet.settings().radius;
}

/// So many radians from a place, and so many degrees counterclockwise from east.
inline Vec3 beside(const Vec2& place, double angle, double turn) {
    return local_axes(direction_at(place.x, place.y)) * direction_at(turn, 90 - angle / degree);
}

}  // namespace nebula::test
