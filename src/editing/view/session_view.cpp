#include "editing/view/session_view.h"
#include <algorithm>

#include "prediction/orbit_sizes.h"
#include "staging/staging.h"

namespace nebula {

SessionView::SessionView(const Project& project, const Player& player, const Study& study,
                         const LiveLooks& looks, const Selection& selection, ChangeSignal& changes,
                         Hints& hints)
    : project_(project),
      player_(player),
      study_(study),
      looks_(looks),
      selection_(selection),
      changes_(changes),
      hints_(hints) {
    renew_appearance();
    overview(true);
}

void SessionView::renew_appearance() {
    appearance_ = SceneAppearance(scene_of(now(), looks_.current(), simulation().system()),
                                  appearance_ ? &*appearance_ : nullptr);
    changes_.touch();
}

Color SessionView::color_of_body(std::size_t body) const {
    const auto number = player_.live_number(body);
    return number ? appearance_->body(simulation(), *number).color : color_of(0x666666);
}

Projection SessionView::projection(double scale) const {
    const Camera& camera = navigator_.camera();
    return {camera.position, camera.axes, camera.focal_length(), camera.size(), scale};
}

void SessionView::hover(std::optional<std::size_t> body) {
    if (body) hints_.learn(Lesson::hover);
    if (std::exchange(hovered_, body) != body) changes_.redraw();
}

void SessionView::follow_edit(const Revision& before) {
    hovered_.reset();
    if (!followed_) return;
    const auto body = successor(before, now(), *followed_);
    if (!body) return overview();
    followed_ = now().system().bodies[*body].name;
}

bool SessionView::update(double seconds) {
    if (awaited_ && !player_.sought()) begin_watching();
    turn_with_pair();
    const std::optional<DrawnBody> center = camera_center();
    keep_tracking();
    const bool moved = navigator_.update(drawn_bodies(), center ? &*center : nullptr, seconds);
    if (navigator_.is_under_way()) hints_.learn(Lesson::fly);
    return moved;
}

std::vector<DrawnBody> SessionView::drawn_bodies() const {
    std::vector<DrawnBody> bodies;
    for (std::size_t i = 0; i < simulation().system().bodies.size(); ++i) {
        if (!simulation().is_alive(i)) continue;
        bodies.push_back(appearance_->body(simulation(), i));
        bodies.back().position = simulation().state(i).position;
    }
    return bodies;
}

void SessionView::overview(bool at_once, Navigator::From from) {
    if (!now().is_system()) return follow(0, at_once);
    followed_.reset();
    const System system = simulation().snapshot();
    std::vector<Extent> extents = extents_of({.bodies = drawn_bodies()}, system);
    for (const Vec3& point : orbit_outlines(system)) extents.push_back({point});
    if (system.bodies.size() == 1 && system.swarms.empty())
        extents.push_back({system.bodies[0].state.position, 15 * size_of(system)});
    const Vec3 drift = drift_by(now().system(), system.time);
    for (Extent& extent : extents) extent.center -= drift;
    navigator_.survey(extents, at_once, from);
    changes_.touch();
}

void SessionView::reveal(std::size_t body) {
    if (navigator_.is_flying() || !player_.live_number(body)) return;
    const System system = simulation().snapshot();
    const auto orbits = osculating_orbits(system);
    const auto& orbit = orbits[find_body(system, now().system().bodies[body].name)];
    if (!orbit || !orbits[orbit->primary]) return overview();
    const Body& host = system.bodies[orbit->primary];
    if (host.radius == 0 || host.kind != BodyKind::planet) return overview();
    follow(*now().find_body(host.name), false, 1.1 * length(orbit->state.position) / host.radius);
}

void SessionView::reveal(const Vec3& first, const Vec3& second) {
    followed_.reset();
    const Vec3 middle = (first + second) / 2.0 - drift_by(now().system(), simulation().time());
    navigator_.survey(std::array{Extent{middle, 0.7 * distance(first, second)}}, false);
}

void SessionView::reframe(const System& before, bool dragging) {
    const System& after = now().system();
    const auto radius_in = [&](const System& system) {
        const auto found = std::ranges::find(system.bodies, followed_, &Body::name);
        return found == system.bodies.end() ? 0 : found->radius;
    };
    const double was = followed_ ? radius_in(before) : size_of(before);
    const double is = followed_ ? radius_in(after) : size_of(after);
    // A drag shows its effect best while the camera holds still.
    const bool leaps = !dragging && was > 0 && (is > 10 * was || was > 10 * is);
    // A lone planet's radius is only a unit, so the picture stays as it is.
    const bool rescaled =
        before.units != after.units || (!now().is_system() && size_of(before) != size_of(after));
    const bool engulfed = std::ranges::any_of(drawn_bodies(), [&](const DrawnBody& body) {
        const auto former =
            std::ranges::find(before.bodies, simulation().name(*body.id), &Body::name);
        return distance(navigator_.camera().position, body.position) < body.radius &&
               (former == before.bodies.end() || former->radius < body.radius);
    });
    if (!engulfed && !rescaled && (!leaps || navigator_.is_flying())) return;
    followed() ? follow(*followed(), true) : overview(true);
    update(0);
}

void SessionView::follow(std::size_t body, bool at_once, double room) {
    auto number = player_.live_number(body);
    if (!number) return;
    // One that is buried in a larger body cannot be seen, and the camera would be buried with it.
    for (const DrawnBody& other : drawn_bodies()) {
        if (distance(other.position, simulation().state(*number).position) +
                simulation().system().bodies[*number].radius <
            other.radius)
            number = other.id;
    }
    followed_ = simulation().name(*number);
    View all;
    appearance_->add_to(all, simulation());
    const DrawnBody& drawn = *std::ranges::find(all.bodies, number, &DrawnBody::id);
    const Vec3 to_light = all.lights.empty() || drawn.glow == Glow::star
                              ? direction_at(-135, 15)
                              : lights_near(all, drawn.position).front().position - drawn.position;
    const System system = simulation().snapshot();
    const double apart = length(relative_state(system, find_body(system, *followed_)).position);
    double view_size = 4 * (apart > 0 ? apart : size_of(system));
    for (const Swarm& swarm : system.swarms) {
        if (swarm.settings.around != followed_) continue;
        view_size = 4 * reach_of(swarm);
        if (swarm.settings.kind == SwarmKind::ring && drawn.radius > 0)
            room = std::max(room, 0.6 * reach_of(swarm) / drawn.radius);
    }
    navigator_.approach(drawn, to_light, view_size, room, at_once);
    changes_.touch();
}

void SessionView::go_to(std::optional<std::size_t> body, const Navigator::Pose& pose) {
    followed_ = body && player_.live_number(*body)
                    ? std::optional(now().system().bodies[*body].name)
                    : std::nullopt;
    turn_with_pair();  // So that the turn up to now is not added to the new pose.
    navigator_.go_to(pose, false);
    changes_.touch();
}

void SessionView::circle_from_here(std::size_t body) {
    const Camera& camera = navigator_.camera();
    const Vec3 offset = camera.position - simulation().state(*player_.live_number(body)).position;
    const Vec2 way = place_of_direction(camera.axes[2]);
    go_to(body, {offset - camera.axes[2] * length(offset), length(offset), way.x, way.y});
}

void SessionView::look_at(std::size_t body, double distance) {
    go_to(body, {Vec3(0), distance, navigator_.pose().longitude, navigator_.pose().latitude});
}

std::optional<Vec3> SessionView::place_of(const Names& center) const {
    Center living;
    for (const std::string& name : center) {
        const auto body = now().find_body(name);
        if (!body || !player_.live_number(*body)) return std::nullopt;
        living.push_back(*player_.live_number(*body));
    }
    return simulation().center_now(living).position;
}

void SessionView::turn_with_pair() {
    const auto pair = study_.options().shows(Aid::turning_frame) ? study_.pair() : std::nullopt;
    const auto before = std::exchange(frame_, pair ? std::optional(pair->axes()) : std::nullopt);
    if (before && frame_ && before != frame_) navigator_.carry(*frame_ * glm::transpose(*before));
}

double SessionView::explosion_time() const {
    return 5 * usual_time_scale(now().system());
}

std::optional<DrawnBody> SessionView::camera_center() {
    if (const auto pair = !followed_ && frame_ ? study_.pair() : std::nullopt)
        return DrawnBody{.position = pair->center().position, .radius = 0};
    if (!followed_)
        return DrawnBody{.position = drift_by(now().system(), simulation().time()), .radius = 0};
    const std::vector<Body>& all = simulation().system().bodies;
    const auto number =
        static_cast<std::size_t>(std::ranges::find(all, *followed_, &Body::name) - all.begin());
    if (number == all.size()) {
        overview();
        return std::nullopt;
    }
    DrawnBody center = appearance_->body(simulation(), number);
    if (simulation().is_alive(number)) {
        center.position = simulation().state(number).position;
        return center;
    }
    // It stays with the wreck of what was destroyed, and then goes to what took its place.
    for (const Event& impact : player_.playback()->impacts()) {
        const double elapsed = simulation().time() - impact.time;
        if (impact.body != number || impact.fate != Fate::destroyed || elapsed > explosion_time())
            continue;
        center.position = impact.state.position + impact.state.velocity * elapsed;
        return center;
    }
    follow(*now().find_body(simulation().name(simulation().heir(number))), false, 2);
    return camera_center();
}

std::optional<std::size_t> SessionView::followed() const {
    return followed_ ? now().find_body(*followed_) : std::nullopt;
}

void SessionView::toggle_flight() {
    if (navigator_.is_flying()) return overview();
    followed_.reset();
    navigator_.fly();
    changes_.touch();
}

void SessionView::set_options(const ViewOptions& options) {
    options_ = options;
    changes_.touch();
}

}  // namespace nebula
