#pragma once

#include <glm/mat3x3.hpp>

#include "core/math/portable_math.h"
#include "core/math/vec.h"

namespace nebula {

/// Places on a planet, with the same bits everywhere. Longitudes and latitudes are in degrees.
Vec3 direction_at(double longitude, double latitude);

/// The longitude, from -180 to 180, and the latitude.
Vec2 place_of_direction(const Vec3& direction);

/// The same within 0.002 degrees, and far quicker.
inline Vec2f rough_place_of(const Vec3f& direction) {
    return {portable::rough_degrees(direction.y, direction.x),
            portable::rough_degrees(
                direction.z, std::sqrt(direction.x * direction.x + direction.y * direction.y))};
}

/// East, north and up. At a pole, east is that of longitude 0.
glm::dmat3 local_axes(const Vec3& up);

}  // namespace nebula
