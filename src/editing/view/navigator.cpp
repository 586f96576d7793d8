#include "editing/view/navigator.h"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "core/math/curve.h"

namespace nebula {
namespace {

constexpr double glide_seconds = 0.7;

glm::dmat3 axes_toward(double longitude, double latitude) {
    const Vec3 back = direction_at(longitude, latitude);
    const Vec3 right = direction_at(longitude + 90, 0);
    return {right, cross(back, right), back};
}

/// How far its surface is from its center, under a point.
double ground_under(const DrawnBody& body, const Vec3& point) {
    const Vec3 offset = (point - body.position) * body.axes;
    const Shape& shape = body.surface->shape();
    // From afar the highest ground will do, and saves sampling it.
    if (length(offset) > 3 * body.radius * solid_reach(*body.surface) || length(offset) == 0)
        return body.radius * (1 + shape.surface(shape.highest()));
    // A coarse mesh spans valleys, and so may lie anywhere up to the peaks.
    return body.radius * (body.surface->settings().resolution
                              ? 1 + shape.surface(shape.highest())
                              : surface_radius(shape, normalize(offset)));
}

double clearance(const DrawnBody& body, const Vec3& point) {
    return distance(point, body.position) - ground_under(body, point);
}

}  // namespace

double Navigator::clear_distance() const {
    return std::max(pose_.distance, floor_ * (1 + least_));
}

void Navigator::resize(std::size_t width, std::size_t height) {
    camera_.width = std::max<std::size_t>(width, 1);
    camera_.height = std::max<std::size_t>(height, 1);
}

void Navigator::stop_walking() {
    walker_.reset();
    camera_.field_of_view = usual_field_of_view;
}

void Navigator::carry(const glm::dmat3& turn) {
    const Vec3 right = turn * direction_at(pose_.longitude + 90, 0);
    const Vec3 back = turn * direction_at(pose_.longitude, pose_.latitude);
    pose_.target = turn * pose_.target;
    pose_.longitude = std::atan2(right.y, right.x) / degree - 90;
    // It never rolls, so from near the pole it would wander off.
    if (std::abs(pose_.latitude) < 60)
        pose_.latitude = std::asin(std::clamp(back.z, -1.0, 1.0)) / degree;
}

void Navigator::go_to(const Pose& pose, bool at_once) {
    stop_walking();
    pose_ = pose;
    departure_ = camera_;
    glide_ = at_once ? 1 : 0;
    flying_ = false;
}

void Navigator::survey(std::span<const Extent> extents, bool at_once, From from) {
    stop_walking();
    Camera framed = camera_;
    Pose pose;
    // From the very pole there is no telling which way is up.
    if (from == From::top) pose.latitude = 89.999;
    frame_all(framed, extents, {.from = direction_at(pose.longitude, pose.latitude)});
    // It turns about the place where it looks through the bodies' mean plane.
    double level = 0;
    for (const Extent& extent : extents)
        level += extent.center.z / static_cast<double>(extents.size());
    scale_ = pose.distance = std::max((framed.position.z - level) / framed.axes[2].z, 1e-300);
    pose.target = framed.position - framed.axes[2] * pose.distance;
    go_to(pose, at_once);
}

void Navigator::approach(const DrawnBody& body, const Vec3& to_light, double fallback, double room,
                         bool at_once) {
    stop_walking();
    Camera framed = camera_;
    Pose pose{.distance = fallback, .longitude = pose_.longitude, .latitude = 25};
    if (body.radius > 0) {
        frame_body(framed, body, to_light, {.phase = body.glow == Glow::none ? 45 : 80});
        const Vec3 offset = framed.position - body.position;
        pose = {Vec3(0), 1.12 * room * length(offset), std::atan2(offset.y, offset.x) / degree,
                std::asin(offset.z / length(offset)) / degree};
    }
    go_to(pose, at_once);
}

void Navigator::land(const DrawnBody& body, const Vec3& place, const Vec3& to_light) {
    const Walker walker(camera_, body, place, to_light);
    fly();
    walker_ = walker;
    pace_ = 1;
}

void Navigator::land(const DrawnBody& body, const Visit& visit, const Vec3& to_light) {
    land(body, visit.from, to_light);
    walker_->arrive_as(body, visit);
}

void Navigator::hover_at(const Vec3& offset) {
    stop_walking();
    const Vec2 place = place_of_direction(offset);
    go_to({Vec3(0), length(offset), place.x, place.y}, false);
}

void Navigator::fly() {
    stop_walking();
    flying_ = true;
    glide_ = 1;
    companion_.reset();
}

void Navigator::turn(const Vec2& pixels) {
    const Vec2 angles = pixels / camera_.focal_length();
    if (walker_) return walker_->look(angles * 1.6);
    if (flying_) {
        camera_.axes = glm::mat3_cast(normalize(glm::quat_cast(camera_.axes) *
                                                glm::dquat(Vec3(-angles.y, -angles.x, 0) * 1.6)));
        return;
    }
    // Near the ground, what is under the cursor keeps up with it.
    const double gain = floor_ > 0 ? std::min((clear_distance() - floor_) / floor_, 3.5) : 3.5;
    pose_.longitude -= gain * angles.x / degree;
    pose_.latitude = std::clamp(pose_.latitude + gain * angles.y / degree, -90.0, 90.0);
}

void Navigator::pan(const Vec2& pixels) {
    if (!flying_)
        pose_.target += camera_.axes * Vec3(-pixels.x, pixels.y, 0) *
                        ((clear_distance() - floor_) / camera_.focal_length());
}

void Navigator::zoom(double notches) {
    if (is_watching()) {
        walker_->zoom(std::pow(1.25, notches));
    } else if (flying_) {
        pace_ = std::clamp(pace_ * std::pow(1.3, notches), 0.02, 30.0);
    } else {
        pose_.distance = std::clamp(floor_ + (clear_distance() - floor_) * std::pow(0.8, notches),
                                    std::max(floor_ * (1 + least_), 1e-12 * scale_),
                                    std::max(1e4 * scale_, 1e4 * floor_));
    }
}

void Navigator::circle(std::span<const DrawnBody> bodies, const DrawnBody* followed,
                       double seconds) {
    const Vec3 target = pose_.target + (followed != nullptr ? followed->position : Vec3(0));
    camera_.axes = axes_toward(pose_.longitude, pose_.latitude);
    floor_ = followed != nullptr && followed->radius > 0 && pose_.target == Vec3(0)
                 ? ground_under(*followed, target + camera_.axes[2] * pose_.distance)
                 : 0;
    least_ = followed != nullptr && floor_ > 0 ? least_altitude(*followed) : 0.002;
    // Zooming toward a point inside a body stops at its surface, and leads straight out again.
    for (const DrawnBody& body : bodies) {
        const Vec3 offset = target - body.position;
        if (floor_ > 0 || length(offset) >= body.radius) continue;
        const double ground = ground_under(body, camera_.position);
        const double along = dot(offset, camera_.axes[2]);
        floor_ = std::max(
            std::sqrt(std::max(along * along + ground * ground - length_squared(offset), 0.0)) -
                along,
            0.0);
    }
    camera_.position = target + camera_.axes[2] * clear_distance();
    if (glide_ >= 1) return;
    glide_ = std::min(glide_ + seconds / glide_seconds, 1.0);
    // The distance changes by a constant factor, so that any difference of scale looks even.
    const double share = ramp(0.0, 1.0, glide_);
    const double first = std::max(distance(departure_.position, target), 1e-300);
    const double apart = first * std::pow(clear_distance() / first, share);
    const glm::dquat start = glm::quat_cast(departure_.axes);
    const glm::dquat turned = glm::slerp(start, glm::quat_cast(camera_.axes), share);
    const Vec3 bearing =
        glm::mix((departure_.position - target) * departure_.axes / first, Vec3(0, 0, 1), share);
    camera_.axes = glm::mat3_cast(turned);
    if (length(bearing) > 0) camera_.position = target + camera_.axes * normalize(bearing) * apart;
}

void Navigator::move(std::span<const DrawnBody> bodies, double seconds) {
    const auto companion =
        companion_ ? std::ranges::find(bodies, companion_->id, &DrawnBody::id) : bodies.end();
    // Near a body it goes along, or a planet would be gone before one could look at it.
    if (companion != bodies.end() && companion->radius == companion_->radius)
        camera_.position += companion->position - companion_->position;
    const auto nearest = std::ranges::min_element(
        bodies, {}, [&](const DrawnBody& body) { return clearance(body, camera_.position); });
    const double height =
        nearest == bodies.end()
            ? scale_
            : std::max({clearance(*nearest, camera_.position),
                        5 * least_altitude(*nearest) * nearest->radius, 1e-12 * scale_});
    companion_.reset();
    if (nearest != bodies.end() && height < 30 * nearest->radius) companion_ = *nearest;
    // No frame, however long, carries it through the ground.
    if (length(thrust_) > 0)
        camera_.position +=
            camera_.axes * normalize(thrust_) * (height * std::min(pace_ * seconds, 0.5));
    if (roll_ != 0) camera_.axes = camera_.axes * about_pole(70 * roll_ * seconds);
}

void Navigator::stay_above(const DrawnBody& body) {
    const double lacking = least_altitude(body) * body.radius - clearance(body, camera_.position);
    if (body.radius == 0 || lacking <= 0) return;
    const Vec3 offset = camera_.position - body.position;
    camera_.position += (length(offset) > 0 ? normalize(offset) : camera_.axes[2]) * lacking;
}

bool Navigator::update(std::span<const DrawnBody> bodies, const DrawnBody* followed,
                       double seconds) {
    const Camera before = camera_;
    if (walker_ && followed != nullptr && followed->radius > 0) {
        walker_->update(*followed, thrust_, pace_, seconds);
        camera_ = walker_->camera(*followed, camera_);
    } else {
        flying_ ? move(bodies, seconds) : circle(bodies, followed, seconds);
        for (const DrawnBody& body : bodies) stay_above(body);
    }
    return before.position != camera_.position || before.axes != camera_.axes;
}

}  // namespace nebula
