#include "render/framing.h"

#include <algorithm>

namespace nebula {
namespace {

/// With north up, from a longitude and latitude in degrees.
glm::dmat3 axes_from(double longitude, double latitude) {
    const Vec3 right(-std::sin(longitude * degree), std::cos(longitude * degree), 0);
    const Vec3 back(Vec2(right.y, -right.x) * std::cos(latitude * degree),
                    std::sin(latitude * degree));
    return {right, cross(back, right), back};
}

/// The tangents of half the field of view, across and up, less a margin.
Vec2 usable_slopes(const Camera& camera, double fill) {
    return Vec2(camera.width, camera.height) * (0.5 * fill / camera.focal_length());
}

}  // namespace

void frame_sphere(Camera& camera, const Vec3& center, double radius, const Vec3& to_light) {
    const double light_longitude = std::atan2(to_light.y, to_light.x) / degree;
    const double light_latitude = std::atan2(to_light.z, length(Vec2(to_light))) / degree;
    camera.axes = axes_from(light_longitude + 60,
                            light_latitude > 10 ? light_latitude - 12 : light_latitude + 12);
    const Vec2 slopes = usable_slopes(camera, 0.86);
    camera.position =
        center + camera.axes[2] * (radius / std::sin(std::atan(std::min(slopes.x, slopes.y))));
}

void frame_all(Camera& camera, std::span<const Extent> extents) {
    camera.axes = axes_from(-90, 30);
    const Vec2 slopes = usable_slopes(camera, 0.92);
    // Each side of the view is a plane, pushed in until it touches. Opposite sides then meet at
    // the camera's place across them, and give a least distance.
    Vec2 high(-HUGE_VAL);
    Vec2 low(HUGE_VAL);
    for (const Extent& extent : extents) {
        const Vec3 seen = extent.center * camera.axes;
        const Vec2 margin = slopes * seen.z + extent.radius * glm::sqrt(1.0 + slopes * slopes);
        high = glm::max(high, Vec2(seen) + margin);
        low = glm::min(low, Vec2(seen) - margin);
    }
    const Vec2 distances = (high - low) / (2.0 * slopes);
    camera.position = camera.axes * Vec3((high + low) / 2.0, std::max(distances.x, distances.y));
}

}  // namespace nebula
