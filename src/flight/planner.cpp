#include "flight/planner.h"

#include <algorithm>

#include "core/text.h"

namespace nebula {
namespace {

// In the settings' pixels.
constexpr double handle_reach = 15;
constexpr double path_reach = 14;

/// Seen shorter than this, an axis points at the camera.
constexpr double least_axis = 0.25;

/// The planner waits for these courses, so they are kept to a fraction of a second.
constexpr std::int64_t most_steps = 150'000;

void insert(System& system, const ManeuverSettings& maneuver, std::optional<std::size_t> before) {
    system.maneuvers.insert(std::ranges::find(system.maneuvers, before, &Maneuver::number),
                            {maneuver, Planner::own_number});
}

}  // namespace

std::optional<Vec2> Lens::pixel_at(const Vec3& point) const {
    const Vec3 seen = (point - position) * axes;
    if (seen.z >= 0) return std::nullopt;
    return size / 2.0 + Vec2(seen.x, -seen.y) * (focal_length / -seen.z);
}

glm::dmat3 Planner::axes_in(ManeuverFrame frame, const State& relative) const {
    return frame_axes(frame, relative, system_.bodies[ship_].orientation);
}

void Planner::set_settings(const PlannerSettings& settings) {
    if (stage_ != Stage::idle && settings.frame != settings_.frame) {
        set_delta_v(axes_in(maneuver_.frame, spot_.relative) * delta_v() *
                    axes_in(settings.frame, spot_.relative));
        maneuver_.frame = settings.frame;
    }
    settings_ = settings;
}

void Planner::open(const Simulation& simulation, std::size_t ship) {
    const std::string name = simulation.name(ship);
    const Body& body = simulation.system().bodies[ship];
    if (body.kind != BodyKind::ship || body.pinned)
        throw InputError(quote(name) + " is no ship that can move");
    if (!simulation.is_alive(ship)) throw InputError(quote(name) + " has been destroyed");
    stage_ = Stage::idle;
    system_ = simulation.snapshot();
    system_.belts.clear();
    ship_ = find_body(system_, name);
    course_ = plot_course(Simulation(system_), ship_, {.most_steps = most_steps});
    move_node(Node::now, {.ship = name,
                          .at = system_.time,
                          .kind = ManeuverKind::vector,
                          .delta_v = Vec3(0),
                          .frame = settings_.frame});
    stage_ = Stage::axes_shown;
}

Vec3 Planner::origin_of(const Course::Leg& leg) const {
    return leg.center ? system_.bodies[find_body(system_, *leg.center)].state.position : Vec3(0);
}

void Planner::move_node(Node node, const ManeuverSettings& maneuver) {
    Spot spot;
    if (const auto* time = std::get_if<double>(&maneuver.at)) {
        if (!(*time >= system_.time)) throw InputError("that time is past");
        const auto later =
            std::ranges::find_if(course_.maneuvers, [&](const ManeuverReport& other) {
                return other.failure.empty() && other.time > *time;
            });
        if (later != course_.maneuvers.end()) spot.before = later->number;
    }
    // The node is where a maneuver of no size would fire.
    System trial = system_;
    insert(trial, {.ship = maneuver.ship, .at = maneuver.at, .orbits = maneuver.orbits},
           spot.before);
    trial.maneuvers.erase(std::ranges::find(trial.maneuvers, own_number, &Maneuver::number) + 1,
                          trial.maneuvers.end());
    Simulation run(std::move(trial));
    run.forget_ships(ship_);
    const std::vector<ManeuverReport> reports = fly_plan(
        run, ship_, Progress([&](double /*share*/) {
            if (run.steps_taken() > 10 * most_steps)
                throw InputError(
                    "that is too far ahead to drag; type the maneuver into the ship's plan");
            return true;
        }));
    const ManeuverReport& found = reports.back();
    if (!found.failure.empty())
        throw InputError(quote(maneuver.ship) + " has no node there: " + found.failure);
    spot.time = found.time;
    spot.relative = found.state - found.reference_state;
    const double mu = found.reference ? system_.bodies[*found.reference].gm : 0;
    spot.circular_speed = mu > 0 ? std::sqrt(mu / length(spot.relative.position))
                                 : std::max(length(spot.relative.velocity), 1.0);
    const auto leg = std::ranges::find_if(
        course_.legs.rbegin(), course_.legs.rend(),
        [&](const Course::Leg& one) { return one.path.points().front().time <= spot.time; });
    spot.shown_at =
        origin_of(*leg) + found.state.position -
        (leg->center ? run.state(run.heir(find_body(system_, *leg->center))).position : Vec3(0));

    maneuver_ = maneuver;
    try {
        axes_in(maneuver_.frame, spot.relative);
    } catch (const InputError&) {
        maneuver_.frame = ManeuverFrame::world;  // At rest or falling straight, there is no other.
    }
    spot_ = spot;
    node_ = node;
    picking_ = false;
    candidate_.reset();
    ++version_;
}

void Planner::place(Node node) {
    picking_ = node == Node::point;
    if (picking_) return;
    ManeuverSettings moved = maneuver_;
    moved.at = system_.time;
    if (node != Node::now) moved.at = node == Node::apoapsis ? "apoapsis" : "periapsis";
    move_node(node, moved);
}

void Planner::place_at(double time) {
    ManeuverSettings moved = maneuver_;
    moved.at = time;
    move_node(Node::point, moved);
}

void Planner::set_orbits(std::int64_t orbits) {
    if (orbits < 0) throw InputError("choose 0 orbits or more");
    ManeuverSettings moved = maneuver_;
    moved.orbits = orbits;
    move_node(node_, moved);
}

void Planner::set_delta_v(const Vec3& delta_v) {
    if (!(length(delta_v) < 1e60)) throw InputError("that change of velocity is too large");
    maneuver_.delta_v = delta_v;
    ++version_;
}

void Planner::set_acceleration(std::optional<double> acceleration) {
    if (acceleration && !(*acceleration > 0)) throw InputError("choose an acceleration above 0");
    maneuver_.acceleration = acceleration;
    ++version_;
}

System Planner::with_maneuver() const {
    System system = system_;
    insert(system, timed(), spot_.before);
    return system;
}

/// A finite burn cannot be centered on the present, so it starts then.
ManeuverSettings Planner::timed() const {
    ManeuverSettings maneuver = maneuver_;
    if (node_ == Node::now && maneuver.orbits == 0 && maneuver.acceleration)
        maneuver.at = system_.time + length(delta_v()) / *maneuver.acceleration / 2;
    return maneuver;
}

void Planner::execute() {
    if (stage_ != Stage::idle && delta_v() != Vec3(0))
        result_ = {timed(), spot_.before,
                   timed().at == maneuver_.at ? spot_.time : std::get<double>(timed().at)};
    cancel();
}

void Planner::cancel() {
    stage_ = Stage::idle;
    picking_ = false;
    lit_.reset();
    ++version_;
}

bool Planner::press(Key key, const Simulation& simulation, std::optional<std::size_t> ship) {
    if (!settings_.keyboard || (stage_ == Stage::idle && (key != Key::open || !ship))) return false;
    if (key == Key::open && stage_ == Stage::idle) open(simulation, *ship);
    if (key == Key::execute) execute();
    if (key == Key::apoapsis || key == Key::periapsis || key == Key::pick)
        place(key == Key::pick       ? Node::point
              : key == Key::apoapsis ? Node::apoapsis
                                     : Node::periapsis);
    if (key != Key::cancel) return true;
    // It takes back the innermost thing first.
    if (stage_ == Stage::axis_held) {
        set_delta_v(grabbed_delta_v_);
        stage_ = Stage::axes_shown;
    } else if (!std::exchange(picking_, false)) {
        cancel();
    }
    return true;
}

/// As long as each looks, from 0 to 1.
std::array<Vec2, 3> Planner::screen_axes(const Lens& lens) const {
    const glm::dmat3 axes = axes_in(maneuver_.frame, spot_.relative);
    const Vec3 seen = (spot_.shown_at - lens.position) * lens.axes;
    std::array<Vec2, 3> flat{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 axis = axes[static_cast<int>(i)] * lens.axes;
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

std::optional<Gizmo> Planner::gizmo(const Lens& lens) const {
    const auto node = stage_ == Stage::idle ? std::nullopt : lens.pixel_at(spot_.shown_at);
    if (!node) return std::nullopt;
    Gizmo made{.node = *node,
               .ghost = spot_.time > system_.time,
               .heading = {1, 0},
               .candidate = picking_ ? candidate_ : std::nullopt};
    const std::array<Vec2, 3> axes = screen_axes(lens);
    const double size = settings_.handle_size * lens.scale;
    const std::array colors{settings_.first_axis, settings_.second_axis, settings_.third_axis};
    Vec2 change(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2& flat = axes.at(static_cast<std::size_t>(axis));
        change += flat * delta_v()[axis];
        // Two axes may look alike, and their handles must not hide each other.
        double reach = size * std::clamp(length(flat), 0.6, 1.0);
        const auto is_under = [&](const Gizmo::Handle& other) {
            return distance(other.at, *node + normalize(flat) * reach) <
                   1.6 * handle_reach * lens.scale;
        };
        while (std::ranges::any_of(made.handles, is_under)) reach += 4 * lens.scale;
        for (const double sign : {1, -1})
            made.handles.push_back({axis, sign, *node + normalize(flat) * (sign * reach),
                                    colors.at(static_cast<std::size_t>(axis)),
                                    lit_ && lit_->axis == axis && lit_->sign == sign});
    }
    if (settings_.arrow && change != Vec2(0))
        made.arrow_tip = *node + change * (4 * size * settings_.arrow_scale / spot_.circular_speed);
    const Vec2 heading = Vec2(spot_.relative.velocity * lens.axes) * Vec2(1, -1);
    if (length(heading) > 0) made.heading = normalize(heading);
    return made;
}

std::optional<Gizmo::Handle> Planner::handle_at(const Vec2& at, const Lens& lens) const {
    const auto shown = gizmo(lens);
    if (!shown) return std::nullopt;
    const Gizmo::Handle nearest = std::ranges::min(
        shown->handles, {}, [&](const Gizmo::Handle& handle) { return distance(handle.at, at); });
    return distance(nearest.at, at) <= handle_reach * lens.scale ? std::optional(nearest)
                                                                 : std::nullopt;
}

/// The time and the pixel. Where the path runs over itself, the earlier pass counts.
std::optional<std::pair<double, Vec2>> Planner::point_at(const Vec2& at, const Lens& lens) const {
    constexpr int pieces = 8;
    std::optional<std::pair<double, Vec2>> found;
    double least = path_reach * lens.scale;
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
                return lens.pixel_at(
                    origin + hermite(from.state, to.state, to.time - from.time, part).position);
            };
            const auto a = pixel(share);
            const auto b = pixel(share + 1.0 / pieces);
            if (!a || !b || a == b) continue;
            const double along =
                std::clamp(dot(at - *a, *b - *a) / dot(*b - *a, *b - *a), 0.0, 1.0);
            const Vec2 nearest = glm::mix(*a, *b, along);
            follows =
                distance(nearest, at) < least - (follows || least == earlier ? 0 : lens.scale);
            if (!follows) continue;
            least = distance(nearest, at);
            found = {std::lerp(from.time, to.time, share + along / pieces), nearest};
        }
    }
    return found;
}

bool Planner::mouse_down(const Vec2& at, const Lens& lens) {
    if (!settings_.mouse || stage_ != Stage::axes_shown) return false;
    lit_ = handle_at(at, lens);
    if (lit_) {
        stage_ = Stage::axis_held;
        grabbed_at_ = at;
        drag_axis_ = normalize(screen_axes(lens).at(static_cast<std::size_t>(lit_->axis)));
        grabbed_delta_v_ = delta_v();
        return true;
    }
    const auto point = picking_ ? point_at(at, lens) : std::nullopt;
    if (point) place_at(point->first);
    return point.has_value();
}

bool Planner::mouse_move(const Vec2& at, const Lens& lens) {
    if (!settings_.mouse || stage_ == Stage::idle) return false;
    if (stage_ == Stage::axes_shown) {
        lit_ = handle_at(at, lens);
        const auto point = picking_ && !lit_ ? point_at(at, lens) : std::nullopt;
        candidate_ = point ? std::optional(point->second) : std::nullopt;
        return lit_ || point;
    }
    // Fine near zero, large far out, and right in any units.
    const double drag = dot(at - grabbed_at_, drag_axis_);
    Vec3 dragged = grabbed_delta_v_;
    dragged[lit_->axis] += std::copysign(
        1.5 * spot_.circular_speed *
            std::expm1(std::min(std::abs(drag) / (settings_.sensitivity * lens.size.y), 30.0)),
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
