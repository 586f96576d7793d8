#pragma once

#include "core/math/places.h"
#include "presets/presets.h"
#include "staging/scenery.h"
#include "support/support.h"

namespace nebula::test {

inline constexpr double earth_meters = 6371000;

inline PlanetPointer true_earth() {
    return std::make_shared<Planet>(make_preset("tectonic", 3));
}

inline Vec3 scenic_place(const Planet& planet) {
    return find_scenery(planet, std::nullopt, std::nullopt, 0.5).direction;
}

/// So many meters east and north of a direction.
inline Vec3 beside(const Vec3& place, const Vec2& meters, double radius = earth_meters) {
    return normalize(local_axes(place) * Vec3(meters / radius, 1));
}

/// In meters.
inline std::vector<double> heights_at(const Planet& planet, const std::vector<Vec3>& places) {
    std::vector<double> meters;
    meters.reserve(places.size());
    for (const float height : GroundSamples(planet.shape(), places).heights)
        meters.push_back(height * planet.settings().radius);
    return meters;
}

}  // namespace nebula::test
