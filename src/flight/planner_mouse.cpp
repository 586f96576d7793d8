// The planner on the screen: its gizmo, and what the mouse does to it.

#include <algorithm>

#include "flight/planner.h"

namespace nebula {
namespace {

// In the settings' pixels.
constexpr double handle_reach = 15;
constexpr double path_reach = 14;
constexpr double edge_margin = 32;

/// Seen shorter than this, an axis points at the camera.
constexpr double least_axis = 0.4;

/// Moves a gizmo from the origin to a place, or as near to it as leaves all its handles in reach.
void keep_on_screen(Gizmo& gizmo, const Vec2& place, const Projection& projection) {
    Vec2 reach(0);
    for (const Gizmo::Handle& handle : gizmo.handles) reach = glm::max(reach, glm::abs(handle.at));
    const Vec2 middle = projection.size / 2.0;
    const Vec2 room = glm::max(middle - reach - edge_margin * projection.scale, Vec2(0));
    gizmo.node = middle + glm::clamp(place - middle, -room, room);
    if (distance(gizmo.node, place) > 0.5) gizmo.toward = place - gizmo.node;
    for (Gizmo::Handle& handle : gizmo.handles) handle.at += gizmo.node;
    if (gizmo.arrow_tip) *gizmo.arrow_tip += gizmo.node;
}

}  // namespace

/// As long as each looks, from 0 to 1.
std::array<Vec2, 3> Planner::screen_axes(const Projection& projection) const {
    const glm::dmat3 axes = axes_in(maneuver_.frame, spot_.relative);
    const Vec3 seen = (spot_.shown_at - projection.position) * projection.axes;
    const Vec2 slant =
        seen.z < 0 && length(Vec2(seen)) < -2 * seen.z ? Vec2(seen) / seen.z : Vec2(0);
    std::array<Vec2, 3> flat{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 axis = axes[static_cast<int>(i)] * projection.axes;
        flat[i] = (Vec2(axis) - slant * axis.z) * Vec2(1, -1);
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
    if (stage_ == Stage::idle) return std::nullopt;
    const Vec2 middle = projection.size / 2.0;
    const Vec3 seen = (spot_.shown_at - projection.position) * projection.axes;
    // What is behind the camera counts as far off to its side.
    const Vec2 place = projection.pixel_at(spot_.shown_at)
                           .value_or(middle + normalize(Vec2(seen.x, -seen.y) + 1e-300) * 1e6);
    Gizmo made{.node_lit = node_lit_ || stage_ == Stage::node_held,
               .ghost = spot_.time > system_.time,
               .heading = {1, 0},
               .candidate = picking_ ? candidate_ : std::nullopt};
    const std::array<Vec2, 3> axes = screen_axes(projection);
    const double size =
        std::min(settings_.handle_size * projection.scale, 0.5 * std::min(middle.x, middle.y));
    const std::array colors{settings_.first_axis, settings_.second_axis, settings_.third_axis};
    Vec2 change(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2& flat = axes.at(static_cast<std::size_t>(axis));
        change += flat * delta_v()[axis];
        // Two axes may look alike, and their handles must not hide each other.
        double reach = size * std::clamp(length(flat), 0.6, 1.0);
        const auto is_under = [&](const Gizmo::Handle& other) {
            return distance(other.at, normalize(flat) * reach) <
                   1.6 * handle_reach * projection.scale;
        };
        while (std::ranges::any_of(made.handles, is_under)) reach += 4 * projection.scale;
        for (const double sign : {1, -1})
            made.handles.push_back({axis, sign, normalize(flat) * (sign * reach),
                                    colors.at(static_cast<std::size_t>(axis)),
                                    lit_ && lit_->axis == axis && lit_->sign == sign});
    }
    if (settings_.arrow && change != Vec2(0))
        made.arrow_tip = change * (4 * size * settings_.arrow_scale / spot_.circular_speed);
    const Vec2 heading = Vec2(spot_.relative.velocity * projection.axes) * Vec2(1, -1);
    if (length(heading) > 0) made.heading = normalize(heading);
    keep_on_screen(made, place, projection);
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

/// Where the path runs over itself, the earlier pass counts.
std::optional<Planner::PathSpot> Planner::point_at(const Vec2& at, const Projection& projection,
                                                   double reach) const {
    constexpr int pieces = 8;
    std::optional<PathSpot> found;
    double least = reach * projection.scale;
    const bool is_visit = spot_.beside && course_.aim && course_.aim->visit;
    for (const Course::Leg& leg :
         is_visit ? std::span(&*course_.aim->visit, 1) : std::span(course_.legs)) {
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

bool Planner::is_on_node(const Vec2& at, const Projection& projection) const {
    const auto shown = gizmo(projection);
    return shown && !picking_ && distance(shown->node, at) <= handle_reach * projection.scale;
}

bool Planner::mouse_down(const Vec2& at, const Projection& projection) {
    if (!settings_.mouse || stage_ != Stage::axes_shown) return false;
    lit_ = handle_at(at, projection);
    grabbed_at_ = at;
    grabbed_ = maneuver_;
    grabbed_node_ = node_;
    dragged_ = lit_ ? 0 : spot_.time;
    if (lit_)
        drag_axis_ = normalize(screen_axes(projection).at(static_cast<std::size_t>(lit_->axis)));
    if (lit_ || is_on_node(at, projection)) {
        stage_ = lit_ ? Stage::axis_held : Stage::node_held;
        return true;
    }
    const auto point = picking_ ? point_at(at, projection, path_reach) : std::nullopt;
    if (point) place_at(point->time);
    return point.has_value();
}

void Planner::slide_along(const Vec2& at, const Projection& projection, bool fine) {
    const auto point = point_at(at, projection, HUGE_VAL);
    if (!point || (maneuver_.at == grabbed_.at && distance(at, grabbed_at_) < 3 * projection.scale))
        return;
    const double moved = point->time - std::exchange(dragged_, point->time);
    // Where the path closes on itself, the mouse leaps from one end to the other.
    const bool leaps =
        std::abs(moved) > 2 * length(spot_.relative.position) / length(spot_.relative.velocity);
    slide_to(spot_.time + (fine && !leaps ? 0.1 : 1) * moved);
}

bool Planner::mouse_move(const Vec2& at, const Projection& projection, bool fine) {
    if (!settings_.mouse || stage_ == Stage::idle) return false;
    if (stage_ == Stage::axes_shown) {
        lit_ = handle_at(at, projection);
        node_lit_ = !lit_ && is_on_node(at, projection);
        const auto point = picking_ && !lit_ ? point_at(at, projection, path_reach) : std::nullopt;
        candidate_ = point ? std::optional(point->pixel) : std::nullopt;
        return lit_ || point || node_lit_;
    }
    if (stage_ == Stage::node_held) {
        slide_along(at, projection, fine);
        return true;
    }
    const double drag = dot(at - grabbed_at_, drag_axis_);
    const double from = std::exchange(dragged_, drag);
    push(lit_->axis, from / projection.scale, drag / projection.scale,
         projection.size.y / projection.scale, fine);
    return true;
}

bool Planner::wheel(const Vec2& at, const Projection& projection, double notches, bool fine) {
    if (!settings_.mouse || stage_ != Stage::axes_shown) return false;
    const auto handle = handle_at(at, projection);
    if (!handle && !is_on_node(at, projection)) return false;
    nudge(handle ? std::optional(handle->axis) : std::nullopt,
          handle ? handle->sign * notches : notches, fine);
    return true;
}

bool Planner::mouse_up() {
    if (!settings_.mouse || stage_ == Stage::idle || stage_ == Stage::axes_shown) return false;
    stage_ = Stage::axes_shown;
    return true;
}

}  // namespace nebula
