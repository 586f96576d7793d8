// Landing and walking. The rest of a session's camera is in session_view.cpp.

#include <fmt/core.h>

#include "core/errors.h"
#include "editing/view/session_view.h"
#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

bool can_be_walked(const DrawnBody& body) {
    return body.radius > 0 && body.glow == Glow::none && !body.surface->settings().color.gas;
}

/// How far along a ray from a point it meets the ball of a body's sea or middle height.
std::optional<double> way_to(const DrawnBody& body, const Vec3& from, const Vec3& ray) {
    const Vec3 offset = body.position - from;
    const double radius = body.radius * air_floor(body.surface->shape());
    const double room = radius * radius - length_squared(cross(offset, ray));
    const double way = dot(offset, ray) - std::sqrt(std::max(room, 0.0));
    return room > 0 && way > 0 ? std::optional(way) : std::nullopt;
}

}  // namespace

Vec3 SessionView::light_on(const DrawnBody& body, const View& lit) const {
    if (!lit.lights.empty())
        return lights_near(lit, body.position).front().position - body.position;
    // With no star, the light goes with the camera, so that every side can be worked on.
    return navigator_.walker() ? navigator_.walker()->stand_in_light(body)
                               : navigator_.camera().axes * normalize(Vec3(-0.7, 0.35, 0.65));
}

const DrawnBody* SessionView::walked_body(const View& view) const {
    const auto number =
        navigator_.walker() && followed() ? player_.live_number(*followed()) : std::nullopt;
    const auto found = std::ranges::find(view.bodies, number, &DrawnBody::id);
    return number && found != view.bodies.end() ? &*found : nullptr;
}

void SessionView::land(const Vec3& ray) {
    View all;
    appearance_->add_to(all, simulation());
    const Vec3 eye = navigator_.camera().position;
    const std::optional<std::size_t> chosen = followed() ? followed() : selection_.body();
    const DrawnBody* target = nullptr;
    Vec3 place(0);
    double nearest = HUGE_VAL;
    for (const DrawnBody& body : all.bodies) {
        if (!can_be_walked(body)) continue;
        if (const auto way = way_to(body, eye, ray); way && *way < nearest) {
            nearest = *way;
            target = &body;
            place = eye + ray * nearest - body.position;
        } else if (nearest == HUGE_VAL && chosen && body.id == player_.live_number(*chosen)) {
            target = &body;
            place = eye - body.position;
        }
    }
    if (target == nullptr)
        throw InputError(
            "there is no ground there to land on; point at a planet or a moon, or select one");
    followed_ = simulation().name(*target->id);
    navigator_.land(*target, place * target->axes, light_on(*target, all));
    changes_.touch();
}

void SessionView::stand_at(std::size_t body, const Visit& visit) {
    View all;
    appearance_->add_to(all, simulation());
    const auto drawn = std::ranges::find(all.bodies, player_.live_number(body), &DrawnBody::id);
    if (drawn == all.bodies.end()) return;
    followed_ = simulation().name(*drawn->id);
    navigator_.land(*drawn, visit, light_on(*drawn, all));
    changes_.touch();
}

View SessionView::sky_of(std::size_t ground) const {
    View all;
    appearance_->add_to(all, simulation());
    appearance_->show_from(all, simulation(), ground);
    return all;
}

void SessionView::watch(std::size_t ground, const SkyEvent& event,
                        const std::optional<Vec3>& place) {
    awaited_ = {ground, event, place};
}

void SessionView::begin_watching() {
    const auto [ground, event, place] = *std::exchange(awaited_, std::nullopt);
    if (simulation().time() != event.best_time() || ground >= simulation().system().bodies.size() ||
        !simulation().is_alive(ground))
        return;
    const View all = sky_of(ground);
    const DrawnBody& body = *std::ranges::find(all.bodies, ground, &DrawnBody::id);
    if (body.radius == 0 || body.glow != Glow::none)
        return follow(*now().find_body(simulation().name(ground)));
    outlook_ = outlook_on(all, ground, event, place);
    const Visit aim = facing(all, body, outlook_);
    followed_ = simulation().name(ground);
    navigator_.land(body, aim, light_on(body, all));
    navigator_.watch(body, aim, outlook_.field_of_view);
    changes_.touch();
}

void SessionView::keep_tracking() {
    const auto& walker = navigator_.walker();
    const auto ground = walker && walker->gaze() == Walker::Gaze::tracking && followed()
                            ? player_.live_number(*followed())
                            : std::nullopt;
    if (!ground) return;
    const View all = sky_of(*ground);
    const DrawnBody& body = *std::ranges::find(all.bodies, ground, &DrawnBody::id);
    outlook_.field_of_view = walker->field_of_view();
    navigator_.watch(body, facing(all, body, outlook_), outlook_.field_of_view);
}

void SessionView::look_down_on(std::size_t body, const Sight& sight) {
    View all;
    appearance_->add_to(all, simulation());
    const auto drawn = std::ranges::find(all.bodies, player_.live_number(body), &DrawnBody::id);
    if (drawn == all.bodies.end()) return;
    followed_ = simulation().name(*drawn->id);
    navigator_.hover_at(drawn->axes * sight.middle *
                        (drawn->radius * (1 + std::min(4.5 * sight.size, 2.6))));
    changes_.touch();
}

void SessionView::take_off() {
    followed() ? follow(*followed()) : overview();
}

std::optional<Vec2> SessionView::standing_place() const {
    View all;
    appearance_->add_to(all, simulation());
    const DrawnBody* body = walked_body(all);
    if (body == nullptr) return std::nullopt;
    return navigator_.walker()->reading(*body, light_on(*body, all)).place;
}

std::string SessionView::whereabouts() const {
    View all;
    appearance_->add_to(all, simulation());
    const DrawnBody* body = walked_body(all);
    if (body == nullptr) return {};
    const Walker::Reading at = navigator_.walker()->reading(*body, light_on(*body, all));
    const FineGround* fine = body->surface->shape().fine();
    const double meters = fine != nullptr ? fine->radius() : body->surface->settings().radius;
    constexpr std::array points{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const double hour =
        simulation().system().bodies[*body->id].spin.period < 0 ? 24 - at.hour : at.hour;
    const auto minutes = static_cast<int>(60 * hour);
    return fmt::format(
        "{:.4f}° {}, {:.4f}° {}  ·  Ground {:.{}f} m, eyes {:.1f} m above it  ·  Facing {} {:.0f}° "
        " ·  {:02}:{:02} local time",
        std::abs(at.place.y), at.place.y < 0 ? 'S' : 'N', std::abs(at.place.x),
        at.place.x < 0 ? 'W' : 'E', at.height * meters, meters < 5000 ? 1 : 0, at.altitude * meters,
        points.at(static_cast<std::size_t>(std::lround(at.heading / 45)) % 8),
        std::fmod(std::round(at.heading), 360), minutes / 60 % 24, minutes % 60);
}

}  // namespace nebula
