#pragma once

#include <glm/mat3x3.hpp>

#include "planet/planet.h"

namespace nebula {

/// A region's own frame, in meters: east, north and up, from the ground or the water at its center.
/// The planet curves away under it.
struct RegionFrame {
    RegionFrame(const Planet& planet, const Vec3& center, double side);

    /// From the planet's frame and radii.
    Vec3 local(const Vec3& position) const { return position * axes * radius - Vec3(0, 0, origin); }
    Vec3 direction(const Vec3& point) const {
        return normalize(axes * (point + Vec3(0, 0, origin)));
    }

    /// How far up a planet's height, in radii, is at a place.
    double rise(const Vec2& place, double height) const;

    bool holds(const Vec3& point) const {
        return std::max(std::abs(point.x), std::abs(point.y)) <= extent / 2 && point.z > -origin;
    }

    /// A place's shares of the way from the west edge and from the north edge.
    Vec2 share_of(const Vec2& place) const { return Vec2(place.x, -place.y) / extent + 0.5; }
    Vec2 place_at(const Vec2& share) const { return Vec2(share.x - 0.5, 0.5 - share.y) * extent; }

    glm::dmat3 axes;
    double radius;
    double extent;
    double origin;  ///< From the planet's center.
};

/// In meters. A wider square would reach so far around that its ground hangs over itself, or be too
/// coarse to walk on.
double widest_region(const Planet& planet);

}  // namespace nebula
