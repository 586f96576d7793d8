#include "core/math/places.h"

#include "core/math/portable_math.h"

namespace nebula {

Vec3 direction_at(double longitude, double latitude) {
    const portable::SinCos around = portable::sin_cos_degrees(longitude);
    const portable::SinCos up = portable::sin_cos_degrees(latitude);
    return {up.cos * around.cos, up.cos * around.sin, up.sin};
}

Vec2 place_of_direction(const Vec3& direction) {
    return Vec2(portable::atan2(direction.y, direction.x),
                portable::atan2(direction.z, length(Vec2(direction)))) /
           degree;
}

glm::dmat3 local_axes(const Vec3& up) {
    const Vec3 east = up.x == 0 && up.y == 0 ? Vec3(0, 1, 0) : normalize(Vec3(-up.y, up.x, 0));
    return {east, cross(up, east), up};
}

}  // namespace nebula
