#include "editing/view/pointer.h"

#include "editing/sculpt/globe_surface.h"
#include "prediction/orbit_sizes.h"

namespace nebula {
namespace {

// In the layout's pixels.
constexpr double pick_reach = 10;
constexpr double click_slack = 4;
constexpr double arrow_length = 85;  // At the speed of a circular orbit.

}  // namespace

Vec3 ray_at(const Camera& camera, const Vec2& at) {
    const Vec2 offset = (at - camera.size() / 2.0) / camera.focal_length();
    return camera.axes * normalize(Vec3(offset.x, -offset.y, -1));
}

std::optional<Vec2> pixel_at(const Camera& camera, const Vec3& point) {
    return Projection{camera.position, camera.axes, camera.focal_length(), camera.size()}.pixel_at(
        point);
}

std::optional<std::size_t> Pointer::body_at(const Vec2& at) const {
    const Camera& camera = session_.view().navigator().camera();
    const Vec3 ray = ray_at(camera, at);
    // A body that is hit beats one that is only near, unless that is a dot in front of it.
    std::optional<std::size_t> found;
    double wall = HUGE_VAL;
    double least_miss = pick_reach * scale;
    const std::vector<DrawnBody> bodies = session_.view().visible_bodies();
    for (const bool dots : {false, true}) {
        for (const DrawnBody& body : bodies) {
            const Vec3 offset = body.position - camera.position;
            const double along = dot(offset, ray);
            const double aside = length(cross(offset, ray));
            const double radius =
                body.radius *
                (body.glow == Glow::black_hole ? 2.6 : air_floor(body.surface->shape()));
            const double pixels = camera.pixel_radius(body.position, radius);
            if (along <= 0 || along > wall || dots != (pixels < pick_reach * scale)) continue;
            const double miss = aside / along * camera.focal_length();
            if (dots ? miss >= least_miss + (found ? 0 : pixels) : aside > radius) continue;
            dots ? least_miss = miss : wall = along;
            found = body.id;
        }
    }
    return found ? session_.now().find_body(session_.player().simulation().name(*found))
                 : std::nullopt;
}

void Pointer::land_at(const Vec2& at) {
    session_.view().land(ray_at(session_.view().navigator().camera(), aim(at)));
}

bool Pointer::picks_by_dot() const {
    return session_.view().navigator().is_flying() ||
           (session_.view().options().center_dot && !session_.flight().is_planning());
}

Vec2 Pointer::aim(const Vec2& cursor) const {
    return picks_by_dot() ? session_.view().navigator().camera().size() / 2.0 : cursor;
}

void Pointer::hover_at_dot() {
    if (picks_by_dot()) session_.view().hover(body_at(aim(last_)));
}

std::optional<Pointer::Handle> Pointer::handle() const {
    const auto body = session_.selection().body();
    if (!body || !session_.now().is_system() || !session_.player().live_number(*body))
        return std::nullopt;
    const System system = session_.player().simulation().snapshot();
    const std::size_t number = find_body(system, session_.now().system().bodies[*body].name);
    const Body& selected = system.bodies[number];
    const auto orbit = osculating_orbits(system)[number];
    const Vec3 velocity = orbit ? orbit->state.velocity : selected.state.velocity;
    double usual = orbit ? std::sqrt(orbit->mu / length(orbit->state.position)) : length(velocity);
    if (usual == 0) usual = size_of(system) / (60 * session_.player().time_scale());
    return Handle{*body, selected.state, velocity,
                  arrow_time(selected.state.position, std::max(usual, length(velocity) / 2.5))};
}

double Pointer::arrow_time(const Vec3& at, double usual_speed) const {
    const Camera& camera = session_.view().navigator().camera();
    const double depth = std::max(-camera.to_view(at).z, 0.2 * distance(camera.position, at));
    return arrow_length * scale * depth / camera.focal_length() / usual_speed;
}

std::optional<VelocityArrow> Pointer::arrow() const {
    const auto now = handle();
    if (!now || session_.flight().is_planning() || session_.view().navigator().is_flying() ||
        tool_ != Tool::none || session_.sculptor().is_active() ||
        session_.now().system().bodies[now->body].pinned)
        return std::nullopt;
    const Camera& camera = session_.view().navigator().camera();
    if (camera.pixel_radius(now->state.position, session_.now().system().bodies[now->body].radius) >
        0.7 * arrow_length * scale)
        return std::nullopt;
    const auto tail = pixel_at(camera, now->state.position);
    const auto tip = pixel_at(
        camera, now->state.position + now->velocity * (grip_ == Grip::arrow ? held_ : now)->time);
    if (!tail || !tip) return std::nullopt;
    // At rest, the tip waits beside the body, where it can be told from it.
    const Vec2 shown = grip_ != Grip::arrow && length(now->velocity) == 0
                           ? *tail + Vec2(2.5 * pick_reach * scale, 0)
                           : *tip;
    return VelocityArrow{
        *tail, shown,
        grip_ == Grip::arrow ||
            (grip_ == Grip::none && distance(shown, last_) < 1.3 * pick_reach * scale)};
}

// A click that misses the handles turns the view or, on a body, makes that the target.
void Pointer::press_in_planner(const Vec2& at, Button button) {
    const bool may_grab = button == Button::select || (button == Button::pan && fine);
    if (may_grab && session_.flight().plan([&](Planner& planner) {
            return planner.mouse_down(at, session_.view().projection(scale));
        }))
        return;
    grip_ = button == Button::pan ? Grip::pan : Grip::turn;
    if (const auto body = button == Button::select ? body_at(at) : std::nullopt;
        body && body != session_.selection().body())
        on_click_ = Selection::of_body(*body);
}

void Pointer::wheel(const Vec2& at, double notches) {
    if (!session_.flight().plan([&](Planner& planner) {
            return planner.wheel(at, session_.view().projection(scale), notches, fine);
        }))
        session_.view().navigator().zoom(notches);
}

void Pointer::press(const Vec2& at, Button button) {
    if (grip_ != Grip::none) return;
    pressed_ = last_ = at;
    moved_ = false;
    on_click_.reset();
    if (session_.flight().is_planning()) return press_in_planner(at, button);
    if (button != Button::select) {
        grip_ = button == Button::pan ? Grip::pan : Grip::turn;
        return;
    }
    if (tool_ != Tool::none && !picks_by_dot()) {
        tool_ == Tool::ruler ? void(ruler_ = {end_at(at), end_at(at)}) : begin_throw(at);
        grip_ = Grip::tool;
        return;
    }
    if (const auto marker = marker_at(at); marker && marker->maneuver) {
        session_.select(Selection::of_body(*session_.now().find_body(marker->body)));
        return session_.flight().reopen(*marker->maneuver);
    }
    if (const auto ground = GlobeSurface(session_, scale).aim(at)) {
        grip_ = Grip::ground;
        if (session_.sculptor().press(*ground)) return session_.player().hold_clock(true);
        grip_ = Grip::turn;
        return;
    }
    const auto shown = arrow();
    const auto body = body_at(aim(at));
    const bool on_arrow =
        shown && shown->lit && distance(shown->tip, at) < distance(shown->tail, at);
    const Selection picked = body ? Selection::of_body(*body) : Selection{};
    if (session_.view().navigator().is_flying()) return session_.select(picked);
    // With the dot, a drag is how one aims.
    const bool grabs = !on_arrow && body && !picks_by_dot();
    if (grabs) session_.select(picked);
    if (!grabs && !on_arrow) on_click_ = picked;
    held_ = handle();
    // Dragging the body that the camera follows would chase its own tail.
    grip_ = on_arrow                                               ? Grip::arrow
            : grabs && held_ && body != session_.view().followed() ? Grip::body
                                                                   : Grip::turn;
    session_.player().hold_clock(grip_ != Grip::turn);
    if (grip_ != Grip::turn) start_ = session_.player().simulation().snapshot();
}

/// In the level plane through the point or, where that is seen edge on, in the picture's.
Vec3 Pointer::dragged(const Vec3& point, const Vec2& at) const {
    const Camera& camera = session_.view().navigator().camera();
    const Vec3 offset = point - camera.position;
    const Vec3 normal = std::abs(normalize(offset).z) > 0.2 ? Vec3(0, 0, 1) : camera.axes[2];
    const Vec3 ray = ray_at(camera, pixel_at(camera, point).value_or(pressed_) + at - pressed_);
    // Toward the plane's horizon it would run off for ever.
    const double side = dot(offset, normal) > 0 ? 1 : -1;
    const Vec3 hit =
        ray * (std::abs(dot(offset, normal)) / std::max(side * dot(ray, normal), 0.04)) - offset;
    return hit - normal * dot(hit, normal);
}

void Pointer::move(const Vec2& at) {
    const Vec2 step = at - std::exchange(last_, at);
    if (grip_ == Grip::none && session_.flight().is_planning()) {
        session_.flight().plan([&](Planner& planner) {
            return planner.mouse_move(at, session_.view().projection(scale), fine);
        });
        return session_.view().hover(std::nullopt);
    }
    if (grip_ == Grip::ground || (grip_ == Grip::none && session_.sculptor().tool().index() != 0))
        session_.sculptor().move(GlobeSurface(session_, scale).aim(at));
    if (grip_ == Grip::ground) return;
    if (grip_ == Grip::none) {
        const auto shown = arrow();
        return session_.view().hover(shown && shown->lit ? std::nullopt : body_at(aim(at)));
    }
    if (!moved_ && distance(at, pressed_) < click_slack * scale) return;
    const bool first = !std::exchange(moved_, true);
    if (grip_ == Grip::turn) return session_.view().navigator().turn(step);
    if (grip_ == Grip::pan) return session_.view().navigator().pan(step);
    if (grip_ == Grip::tool && tool_ == Tool::ruler) {
        ruler_->back() = end_at(at);
        return session_.touch();
    }
    if (first) session_.begin_gesture();
    if (grip_ == Grip::tool) return aim_throw(at);
    State state = held_->state;
    if (grip_ == Grip::body) {
        state.position += dragged(state.position, at);
    } else {
        state.velocity += dragged(state.position + held_->velocity * held_->time, at) / held_->time;
    }
    session_.change_motion(grip_ == Grip::body ? "Move" : "Change velocity", held_->body,
                           [&](System& system, std::size_t body) {
                               system = start_;
                               set_state(system, body, state);
                           });
}

void Pointer::release() {
    session_.flight().plan(&Planner::mouse_up);
    if (grip_ == Grip::ground) session_.sculptor().release();
    if (grip_ == Grip::turn && on_click_ && !moved_)
        session_.flight().is_planning()
            ? session_.flight().set_target(session_.now().system().bodies[on_click_->index].name)
            : session_.select(*on_click_);
    if (grip_ == Grip::body || grip_ == Grip::arrow || grip_ == Grip::tool) session_.end_gesture();
    if (const auto body = grip_ == Grip::tool && tool_ == Tool::thrower && moved_
                              ? session_.now().find_body(thrown_.name)
                              : std::nullopt)
        session_.select(Selection::of_body(*body));
    session_.player().hold_clock(false);
    grip_ = Grip::none;
}

void Pointer::double_click(const Vec2& at) {
    // Two quick dabs of the brush are no request to move the camera.
    if (GlobeSurface(session_, scale).aim(at)) return press(at, Button::select);
    if (tool_ != Tool::none || (session_.flight().is_planning() && !body_at(at)))
        return press(at, Button::select);
    if (const auto body = body_at(aim(at))) {
        if (!session_.flight().is_planning()) session_.select(Selection::of_body(*body));
        session_.view().follow(*body);
    }
}

bool Pointer::cancel() {
    if (grip_ == Grip::none && session_.flight().is_planning()) {
        // Even with its keys switched off, or Esc would ask to quit.
        return session_.flight().plan([&](Planner& planner) {
            if (!planner.press(Planner::Key::cancel, session_.player().simulation(), {}))
                planner.cancel();
            return true;
        });
    }
    if (grip_ == Grip::none && tool_ != Tool::none) {
        take(Tool::none);
        return true;
    }
    if (grip_ == Grip::none) return session_.sculptor().cancel();
    if (grip_ == Grip::ground) session_.sculptor().cancel();
    session_.cancel_gesture();
    on_click_.reset();
    release();
    return true;
}

}  // namespace nebula
