#include "simulation/model/maneuver.h"

#include "core/errors.h"
#include "core/math/angles.h"
#include "core/math/places.h"

namespace nebula {
namespace {

glm::dmat3 ship_axes(const Vec3& orientation) {
    const auto yaw = portable::sin_cos_degrees(orientation.x);
    const auto pitch = portable::sin_cos_degrees(orientation.y);
    const auto roll = portable::sin_cos_degrees(orientation.z);
    const Vec3 forward(yaw.cos * pitch.cos, yaw.sin * pitch.cos, pitch.sin);
    const Vec3 left(-yaw.sin, yaw.cos, 0);
    const Vec3 up = cross(forward, left);
    return {forward, left * roll.cos + up * roll.sin, up * roll.cos - left * roll.sin};
}

Vec3 prograde_of(const State& relative) {
    if (length_squared(relative.velocity) == 0)
        throw InputError(
            "the ship is at rest, so no way is along its velocity; give a vector in the world or "
            "ship frame");
    return normalize(relative.velocity);
}

/// At a pole, east is any level direction.
glm::dmat3 surface_axes(const Vec3& position, const Vec3& pole) {
    if (position == Vec3(0)) throw InputError("the ship is at the center, so no way is up");
    const Vec3 up = normalize(position);
    const Vec3 east = cross(pole, up);
    if (length_squared(east) < 1e-24) return local_axes(up);
    return {normalize(east), cross(up, normalize(east)), up};
}

}  // namespace

glm::dmat3 frame_axes(ManeuverFrame frame, const State& relative, const Vec3& orientation,
                      const Vec3& pole) {
    if (frame == ManeuverFrame::surface) return surface_axes(relative.position, pole);
    if (frame == ManeuverFrame::world) return glm::dmat3(1);
    if (frame == ManeuverFrame::ship) return ship_axes(orientation);
    const auto& [r, v] = relative;
    const Vec3 momentum = cross(r, v);
    if (!(length_squared(momentum) > 1e-20 * length_squared(r) * length_squared(v)))
        throw InputError(
            "the ship is at rest or flies straight up or down, so its orbit has no plane; use the "
            "world or ship frame");
    const Vec3 normal = normalize(momentum);
    if (frame == ManeuverFrame::orbit) return {normalize(r), cross(normal, normalize(r)), normal};
    return {normalize(v), normal, cross(normalize(v), normal)};
}

Vec3 orientation_of(const glm::dmat3& axes) {
    const Vec3& forward = axes[0];
    const double yaw = portable::atan2(forward.y, forward.x) / degree;
    const double pitch = portable::atan2(forward.z, length(Vec2(forward))) / degree;
    const glm::dmat3 unrolled = ship_axes({yaw, pitch, 0});
    return {yaw, pitch,
            portable::atan2(dot(axes[1], unrolled[2]), dot(axes[1], unrolled[1])) / degree};
}

Vec3 push_in(ManeuverFrame frame, const Vec3& push, const State& relative, const Vec3& orientation,
             const Vec3& pole) {
    try {
        return frame_axes(frame, relative, orientation, pole) * push;
    } catch (const InputError&) {
        return Vec3(0);
    }
}

Vec3 velocity_change(const ManeuverSettings& maneuver, const State& relative,
                     const Vec3& orientation, const Vec3& pole) {
    if (size_of(maneuver) == 0) return Vec3(0);
    if (maneuver.kind == ManeuverKind::scalar)
        return prograde_of(relative) * std::get<double>(maneuver.delta_v);
    const Vec3 given =
        frame_axes(maneuver.frame, relative, orientation, pole) * std::get<Vec3>(maneuver.delta_v);
    return maneuver.kind == ManeuverKind::set ? given - relative.velocity : given;
}

std::optional<double> size_of(const ManeuverSettings& maneuver) {
    if (maneuver.kind == ManeuverKind::set) return std::nullopt;
    return std::visit([](const auto& change) { return glm::length(change); }, maneuver.delta_v);
}

}  // namespace nebula
