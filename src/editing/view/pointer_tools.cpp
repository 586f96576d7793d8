// The ruler, throwing a body, and what the mouse has drawn over the picture.

#include "core/text.h"
#include "editing/edits/body_proposal.h"
#include "editing/view/pointer.h"
#include "prediction/orbit_sizes.h"

namespace nebula {

void Pointer::take(Tool tool) {
    if (tool != Tool::none && !session_.now().is_system())
        throw InputError("that is for a system, and this is a lone planet");
    session_.flight().stop_planning();
    tool_ = tool;
    ruler_.reset();
    session_.touch();
}

/// On a body, or else in the level plane through what the camera circles.
Pointer::RulerEnd Pointer::end_at(const Vec2& at) const {
    if (const auto body = body_at(at)) return {{session_.now().system().bodies[*body].name}};
    const auto followed = session_.view().followed();
    const Names from = followed ? Names{session_.now().system().bodies[*followed].name} : Names{};
    return {from, level_place(at) - session_.view().place_of(from).value_or(Vec3(0))};
}

Vec3 Pointer::level_place(const Vec2& at) const {
    const Navigator& navigator = session_.view().navigator();
    const Camera& camera = navigator.camera();
    const Vec3 middle = camera.position - camera.axes[2] * navigator.pose().distance;
    return middle + dragged(middle, pressed_ + at - camera.size() / 2.0);
}

void Pointer::begin_throw(const Vec2& at) {
    const Simulation& simulation = session_.player().simulation();
    const Vec3 place = level_place(at);
    const Hierarchy hierarchy = simulation.hierarchy();
    const auto primary = hierarchy.primary(simulation.system().bodies.size(), place);
    thrown_ = suggest_body(session_.now(), static_cast<std::int64_t>(session_.version()));
    thrown_from_ = primary ? simulation.name(*primary) : "";
    State origin;
    double usual = size_of(simulation.system()) / (60 * session_.player().time_scale());
    if (primary) {
        const Body& host = simulation.system().bodies[*primary];
        origin = simulation.state(*primary);
        if (distance(place, origin.position) <= host.radius)
            throw InputError("that is inside " + quote(host.name) + "; start the throw beside it");
        if (host.gm > 0) usual = std::sqrt(host.gm / distance(place, origin.position));
        // A small moon or planet, which hardly disturbs the others.
        thrown_.look = "moon";
        thrown_.mass = round_to_digits(1e-6 * host.mass, 1);
        if (host.radius > 0)
            thrown_.radius = round_to_digits(
                host.radius * (simulation.system().units == Units::si ? 0.01 : 0.08), 2);
    }
    thrown_.around.clear();
    thrown_.units.clear();
    thrown_.state = {place - origin.position};
    held_ = Handle{.state = {place}, .time = arrow_time(place, usual)};
    session_.player().hold_clock(true);
}

void Pointer::aim_throw(const Vec2& at) {
    held_->velocity = dragged(held_->state.position, at) / held_->time;
    const auto host = session_.now().find_body(thrown_from_);
    NewBody body = thrown_;
    // In play, a new body stands beside its primary as the file has it there.
    body.state = State{thrown_.state.position, held_->velocity} +
                 (host ? session_.now().system().bodies[*host].state : State{});
    session_.change("Throw " + body.name, [&](Revision& revision) { add_body(revision, body); });
}

Sketch Pointer::sketch() const {
    Sketch made;
    const Units units = session_.now().system().units;
    const Color white = color_of(0xffffff);
    if (const auto marker =
            grip_ == Grip::none && session_.flight().planner().stage() < Planner::Stage::axis_held
                ? marker_at(last_)
                : std::nullopt)
        made.notes.push_back({marker->at, marker->text, white, Sketch::Mark::card});
    if (grip_ == Grip::tool && tool_ == Tool::thrower && moved_) {
        const Vec3 tip = held_->state.position + held_->velocity * held_->time;
        made.strokes.push_back({{held_->state.position, tip}, white, Sketch::Style::arrow});
        made.notes.push_back(
            {tip, format_quantity(length(held_->velocity), Dimension::speed, units), white});
    }
    const auto first = ruler_ ? session_.view().place_of(ruler_->front().from) : std::nullopt;
    if (const auto second = first ? session_.view().place_of(ruler_->back().from) : std::nullopt) {
        const std::vector ends{*first + ruler_->front().offset, *second + ruler_->back().offset};
        made.strokes.push_back({ends, white});
        made.notes.push_back({(ends[0] + ends[1]) / 2.0,
                              format_quantity(distance(ends[0], ends[1]), Dimension::length, units),
                              white, Sketch::Mark::card});
        for (const Vec3& end : ends) made.notes.push_back({end, "", white, Sketch::Mark::cross});
    }
    sketch_aim(session_, scale, made);
    sketch_aids(session_, scale, made);
    return made;
}

}  // namespace nebula
