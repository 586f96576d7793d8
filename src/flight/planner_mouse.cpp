// The planner on the screen: its gizmo, and what the mouse does to it.

#include <algorithm>

#include "flight/planner.h"

namespace nebula {
namespace {

// In the settings' pixels.
constexpr double handle_reach = 15;
constexpr double path_reach = 14;

/// Seen shorter than this, an axis points at the camera.
constexpr double least_axis = 0.25;

}  // namespace

/// As long as each looks, from 0 to 1.
std::array<Vec2, 3> Planner::screen_axes(const Projection& projection) const {
    const glm::dmat3 axes = axes_in(maneuver_.frame, spot_.relative);
    const Vec3 seen = (spot_.shown_at - projection.position) * projection.axes;
    std::array<Vec2, 3> flat{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 axis = axes[static_cast<int>(i)] * projection.axes;
        flat[i] = (Vec2(axis) - Vec2(seen) * (axis.z / seen.z)) * Vec2(1, -1);
    }
    // One that points at the camera is laid between the other two, which then lie across it.
    const auto shortest =
        std::ranges::min_element(flat, {}, [](const Vec2& axis) { return length(axis); });
    if (length(*shortest) < least_axis) {
        Vec2 between(0);
        for (const Vec2& other : flat) between += &other == &*shortest ? Vec2(0) : normalize(other);
        *shortest = normalize(between) * least_axis;
    }
    return flat;
}

std::optional<Gizmo> Planner::gizmo(const Projection& projection) const {
    const auto node = stage_ == Stage::idle ? std::nullopt : projection.pixel_at(spot_.shown_at);
    if (!node) return std::nullopt;
    Gizmo made{.node = *node,
               .ghost = spot_.time > system_.time,
               .heading = {1, 0},
               .candidate = picking_ ? candidate_ : std::nullopt};
    const std::array<Vec2, 3> axes = screen_axes(projection);
    const double size = settings_.handle_size * projection.scale;
    const std::array colors{settings_.first_axis, settings_.second_axis, settings_.third_axis};
    Vec2 change(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2& flat = axes.at(static_cast<std::size_t>(axis));
        change += flat * delta_v()[axis];
        // Two axes may look alike, and their handles must not hide each other.
        double reach = size * std::clamp(length(flat), 0.6, 1.0);
        const auto is_under = [&](const Gizmo::Handle& other) {
            return distance(other.at, *node + normalize(flat) * reach) <
                   1.6 * handle_reach * projection.scale;
        };
        while (std::ranges::any_of(made.handles, is_under)) reach += 4 * projection.scale;
        for (const double sign : {1, -1})
            made.handles.push_back({axis, sign, *node + normalize(flat) * (sign * reach),
                                    colors.at(static_cast<std::size_t>(axis)),
                                    lit_ && lit_->axis == axis && lit_->sign == sign});
    }
    if (settings_.arrow && change != Vec2(0))
        made.arrow_tip = *node + change * (4 * size * settings_.arrow_scale / spot_.circular_speed);
    const Vec2 heading = Vec2(spot_.relative.velocity * projection.axes) * Vec2(1, -1);
    if (length(heading) > 0) made.heading = normalize(heading);
    return made;
}

std::optional<Gizmo::Handle> Planner::handle_at(const Vec2& at,
                                                const Projection& projection) const {
    const auto shown = gizmo(projection);
    if (!shown) return std::nullopt;
    const Gizmo::Handle nearest = std::ranges::min(
        shown->handles, {}, [&](const Gizmo::Handle& handle) { return distance(handle.at, at); });
    return distance(nearest.at, at) <= handle_reach * projection.scale ? std::optional(nearest)
                                                                       : std::nullopt;
}

/// The time and the pixel. Where the path runs over itself, the earlier pass counts.
std::optional<std::pair<double, Vec2>> Planner::point_at(const Vec2& at,
                                                         const Projection& projection) const {
    constexpr int pieces = 8;
    std::optional<std::pair<double, Vec2>> found;
    double least = path_reach * projection.scale;
    for (const Course::Leg& leg : course_.legs) {
        const Vec3 origin = origin_of(leg);
        const double earlier = least;
        const std::vector<PathPoint>& points = leg.path.points();
        bool follows = false;  // On from the last piece that was nearest.
        for (std::size_t i = 0; i + pieces < pieces * points.size(); ++i) {
            const PathPoint& from = points[i / pieces];
            const PathPoint& to = points[i / pieces + 1];
            if (from.time == to.time) continue;
            const double share = static_cast<double>(i % pieces) / pieces;
            const auto pixel = [&](double part) {
                return projection.pixel_at(
                    origin + hermite(from.state, to.state, to.time - from.time, part).position);
            };
            const auto a = pixel(share);
            const auto b = pixel(share + 1.0 / pieces);
            if (!a || !b || a == b) continue;
            const double along =
                std::clamp(dot(at - *a, *b - *a) / dot(*b - *a, *b - *a), 0.0, 1.0);
            const Vec2 nearest = glm::mix(*a, *b, along);
            follows = distance(nearest, at) <
                      least - (follows || least == earlier ? 0 : projection.scale);
            if (!follows) continue;
            least = distance(nearest, at);
            found = {std::lerp(from.time, to.time, share + along / pieces), nearest};
        }
    }
    return found;
}

bool Planner::mouse_down(const Vec2& at, const Projection& projection) {
    if (!settings_.mouse || stage_ != Stage::axes_shown) return false;
    lit_ = handle_at(at, projection);
    if (lit_) {
        stage_ = Stage::axis_held;
        grabbed_at_ = at;
        drag_axis_ = normalize(screen_axes(projection).at(static_cast<std::size_t>(lit_->axis)));
        grabbed_delta_v_ = delta_v();
        return true;
    }
    const auto point = picking_ ? point_at(at, projection) : std::nullopt;
    if (point) place_at(point->first);
    return point.has_value();
}

bool Planner::mouse_move(const Vec2& at, const Projection& projection) {
    if (!settings_.mouse || stage_ == Stage::idle) return false;
    if (stage_ == Stage::axes_shown) {
        lit_ = handle_at(at, projection);
        const auto point = picking_ && !lit_ ? point_at(at, projection) : std::nullopt;
        candidate_ = point ? std::optional(point->second) : std::nullopt;
        return lit_ || point;
    }
    // Fine near zero, large far out, and right in any units.
    const double drag = dot(at - grabbed_at_, drag_axis_);
    Vec3 dragged = grabbed_delta_v_;
    dragged[lit_->axis] +=
        std::copysign(1.5 * spot_.circular_speed *
                          std::expm1(std::min(
                              std::abs(drag) / (settings_.sensitivity * projection.size.y), 30.0)),
                      drag);
    set_delta_v(dragged);
    return true;
}

bool Planner::mouse_up() {
    if (!settings_.mouse || stage_ != Stage::axis_held) return false;
    stage_ = Stage::axes_shown;
    return true;
}

}  // namespace nebula
