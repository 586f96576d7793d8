#include "editing/view/walker.h"

#include <glm/gtc/quaternion.hpp>

#include "bake/mesh/mesh_heights.h"
#include "core/math/places.h"
#include "staging/descent.h"
#include "staging/scenery.h"

namespace nebula {
namespace {

constexpr double landing_seconds = 9;

/// The same body at the origin, with its own axes and a radius of 1.
DrawnBody in_own_frame(const DrawnBody& body) {
    return {.surface = body.surface};
}

}  // namespace

double least_altitude(const DrawnBody& body) {
    return body.surface->shape().fine() != nullptr && !body.surface->settings().resolution
               ? eye_altitude(body)
               : 0.002;
}

Walker::Walker(const Camera& from, const DrawnBody& body, const Vec3& place, const Vec3& to_light)
    : departure_(from), first_light_(normalize(to_light) * body.axes), up_(normalize(place)) {
    departure_.position = (from.position - body.position) * body.axes / body.radius;
    departure_.axes = glm::transpose(body.axes) * from.axes;
    // What was up in the picture is then ahead.
    const Vec3 level = cross(up_, departure_.axes[0]);
    ahead_ = length(level) > 1e-6 ? normalize(level) : local_axes(up_)[1];
    last_light_ = flattering_light(*body.surface, {up_, reading(body, to_light).heading});
}

void Walker::arrive_as(const DrawnBody& body, const Visit& visit) {
    ahead_ = local_axes(up_) * direction_at(90 - visit.heading, 0);
    pitch_ = visit.pitch * degree;
    lift_ = std::max(visit.altitude / eye_altitude(body), 1.0);
    last_light_ = flattering_light(*body.surface, {up_, visit.heading});
}

void Walker::watch(const DrawnBody& body, const Visit& visit, double field_of_view) {
    arrive_as(body, visit);
    landed_ = 1;
    field_of_view_ = field_of_view;
    gaze_ = Gaze::tracking;
}

void Walker::zoom(double factor) {
    field_of_view_ = std::clamp(field_of_view_ / factor, 0.01, 100.0);
}

void Walker::look(const Vec2& angles) {
    if (is_landing()) return;
    if (gaze_ == Gaze::tracking && angles != Vec2(0)) gaze_ = Gaze::watching;
    ahead_ = glm::angleAxis(-angles.x, up_) * ahead_;
    pitch_ = std::clamp(pitch_ - angles.y, -89 * degree, 89 * degree);
}

void Walker::update(const DrawnBody& body, const Vec3& thrust, double pace, double seconds) {
    if (is_landing()) {
        landed_ = std::min(landed_ + seconds / landing_seconds, 1.0);
        return;
    }
    if (thrust == Vec3(0)) return;
    gaze_ = Gaze::walking;
    field_of_view_ = walking_field_of_view;
    const double stride = std::min(2 * pace * seconds, 20.0);
    lift_ = std::clamp(lift_ * std::exp(thrust.y * std::min(1.5 * seconds, 1.0)), 1.0,
                       1 / eye_altitude(body));
    const Vec3 way = cross(ahead_, up_) * thrust.x - ahead_ * thrust.z;
    if (length(way) == 0) return;
    up_ = normalize(up_ + normalize(way) * std::min(stride * lift_ * eye_altitude(body), 0.2));
    ahead_ = normalize(ahead_ - up_ * dot(ahead_, up_));
}

Camera Walker::camera(const DrawnBody& body, const Camera& sized) const {
    const Vec3 right = cross(ahead_, up_);
    const Vec3 back = -(ahead_ * std::cos(pitch_) + up_ * std::sin(pitch_));
    const Shape& shape = body.surface->shape();
    // A coarse mesh spans valleys, so the walker keeps to its triangles.
    const auto resolution = body.surface->settings().resolution;
    const Vec3f narrowed = up_;
    const double ground =
        resolution
            ? 1.0 + mesh_heights(shape, static_cast<std::size_t>(*resolution), {&narrowed, 1})[0]
            : surface_radius(shape, up_);
    const Camera standing{up_ * (ground + lift_ * eye_altitude(body)),
                          {right, cross(back, right), back},
                          field_of_view_,
                          sized.width,
                          sized.height};
    Camera camera = camera_on_descent(departure_, standing, in_own_frame(body), landed_);
    camera.position = body.position + body.axes * camera.position * body.radius;
    camera.axes = body.axes * camera.axes;
    return camera;
}

Vec3 Walker::stand_in_light(const DrawnBody& body) const {
    return body.axes * normalize(glm::mix(first_light_, last_light_, ramp(0.0, 0.4, landed_)));
}

Walker::Reading Walker::reading(const DrawnBody& body, const Vec3& to_light) const {
    const Shape& shape = body.surface->shape();
    const Vec3 compass = ahead_ * local_axes(up_);
    const Vec2 place = place_of_direction(up_);
    return {
        .place = place,
        .height = surface_radius(shape, up_) - 1 - shape.sea_level().value_or(0),
        .altitude = lift_ * eye_altitude(body),
        .heading = glm::mod(std::atan2(compass.x, compass.y) / degree, 360.0),
        .hour = glm::mod(12 + (place.x - place_of_direction(to_light * body.axes).x) / 15, 24.0)};
}

}  // namespace nebula
