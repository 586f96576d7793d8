#include "staging/framing.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

/// East, north and up at a place on a sphere.
glm::dmat3 compass_at(const Vec3& up, const Vec3& pole = {0, 0, 1}) {
    const Vec3 across = cross(pole, up);
    const Vec3 east =
        length(across) > 1e-9 ? normalize(across) : normalize(cross(up, Vec3(1, 1e-9, 0)));
    return {east, cross(up, east), up};
}

/// The tangents of half the field of view, across and up, less a margin.
Vec2 usable_slopes(const Camera& camera, double fill) {
    return camera.size() * (0.5 * fill / camera.focal_length());
}

/// In radii, so that the body and its rings or disk just fit a view with these axes.
double fitting_distance(const DrawnBody& body, const Camera& camera, const glm::dmat3& axes) {
    const Planet& planet = *body.surface;
    const auto& rings = planet.settings().rings;
    const double globe = body.glow == Glow::black_hole ? 7
                         : body.glow == Glow::star
                             ? 1.3 * solid_reach(planet)
                             : (solid_reach(planet) + shell_reach(planet)) / 2;
    const Vec2 slopes = usable_slopes(camera, 0.86);
    double distance = globe / std::sin(std::atan(std::min(slopes.x, slopes.y)));
    const double disk = std::max(body.disk_radius, rings ? rings->outer_radius : 0);
    for (int angle = 0; angle < 360; angle += 5) {
        const Vec3 rim = body.axes * direction_at(angle, 0) * axes * disk;
        const Vec2 needed = glm::abs(Vec2(rim)) / usable_slopes(camera, 0.95) + rim.z;
        distance = std::max({distance, needed.x, needed.y});
    }
    return distance;
}

// The light lies this far north of west, in degrees.
constexpr double light_bearing = 22;

}  // namespace

glm::dmat3 about_pole(double angle) {
    const double cos = std::cos(angle * degree);
    const double sin = std::sin(angle * degree);
    return {cos, sin, 0, -sin, cos, 0, 0, 0, 1};
}

Vec3 viewpoint_for(const Vec3& to_light, double phase) {
    // From a little north, unless the light is well north itself, so that rings are never edge on.
    const Vec3 light = normalize(to_light);
    const double bearing = light.z > 0.3 ? -4 : 14;
    return compass_at(light) * direction_at(bearing, 90 - phase);
}

Vec3 light_for(const Vec3& viewpoint, double phase) {
    return compass_at(normalize(viewpoint)) * direction_at(180 - light_bearing, 90 - phase);
}

void frame_body(Camera& camera, const DrawnBody& body, const Vec3& to_light, const Shot& shot,
                double turn) {
    const Vec3 unturned =
        shot.from ? normalize(*shot.from)
                  : viewpoint_for(to_light, shot.phase.value_or(usual_phase)) * body.axes;
    // Standing on a body, its own north counts; from space, the world's shows its tilt.
    const glm::dmat3 start =
        compass_at(body.axes * unturned, shot.from || shot.is_low() ? body.axes[2] : Vec3(0, 0, 1));
    const glm::dmat3 compass = body.axes * about_pole(turn) * glm::transpose(body.axes) * start;
    const Vec3 up = compass[2];
    const double ground = surface_radius(body.surface->shape(), up * body.axes);
    const double distance = shot.altitude
                                ? ground + *shot.altitude
                                : shot.distance.value_or(fitting_distance(body, camera, start));
    if (distance <= ground) {
        throw InputError(
            fmt::format("the camera would be under the surface, which there is {:.5g} "
                        "radii from the center; go farther out, or give an altitude",
                        ground));
    }
    camera.position = body.position + up * (distance * body.radius);

    const Vec3 light = to_light * compass;
    const double heading =
        shot.faces_light ? std::atan2(light.x, light.y) / degree : shot.heading.value_or(0);
    const double dip =
        std::acos(std::min(air_floor(body.surface->shape()) / distance, 1.0)) / degree;
    // One who stands on a mountain looks level, and one who flies looks at the land below.
    const FineGround* fine = body.surface->shape().fine();
    const double flying = fine != nullptr ? ramp(30.0, std::min(1200.0, 40 + 0.02 * fine->radius()),
                                                 (distance - ground) * fine->radius())
                                          : -1;
    const double low_pitch = flying < 0 ? -dip - 0.08 * camera.field_of_view
                                        : flying * (-dip - 0.3 * camera.field_of_view) -
                                              (1 - flying) * std::min(dip, 3.0);
    const double pitch = shot.pitch.value_or(shot.is_low() ? low_pitch : -90);
    const Vec3 back = -(compass * direction_at(90 - heading, pitch));
    const Vec3 right = compass * direction_at(-heading, 0);
    camera.axes = {right, cross(back, right), back};
}

Vec3 frame_all(Camera& camera, std::span<const Extent> extents, const Shot& shot) {
    camera.axes = compass_at(normalize(shot.from.value_or(direction_at(-90, 30))));
    const Vec2 slopes = usable_slopes(camera, 0.92);
    // Each side of the view is a plane, pushed in until it touches. Opposite sides then meet at
    // the camera's place across them, and give a least distance.
    Vec2 high(-HUGE_VAL);
    Vec2 low(HUGE_VAL);
    Vec2 depths(HUGE_VAL, -HUGE_VAL);
    for (const Extent& extent : extents) {
        const Vec3 seen = extent.center * camera.axes;
        const Vec2 margin = slopes * seen.z + extent.radius * glm::sqrt(1.0 + slopes * slopes);
        high = glm::max(high, Vec2(seen) + margin);
        low = glm::min(low, Vec2(seen) - margin);
        depths = {std::min(depths.x, seen.z), std::max(depths.y, seen.z)};
    }
    const Vec2 distances = (high - low) / (2.0 * slopes);
    const Vec3 target((high + low) / 2.0, (depths.x + depths.y) / 2);
    camera.position =
        camera.axes * Vec3(Vec2(target), shot.distance ? target.z + *shot.distance
                                                       : std::max(distances.x, distances.y));
    return camera.axes * target;
}

}  // namespace nebula
