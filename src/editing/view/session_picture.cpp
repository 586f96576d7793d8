// What a session's picture holds. Its camera is in session_view.cpp.

#include <algorithm>
#include <map>

#include "editing/study/sketch.h"
#include "editing/view/session_view.h"
#include "prediction/orbit_sizes.h"
#include "staging/aftermath.h"
#include "staging/staging.h"

namespace nebula {
namespace {

/// More than in a still picture, since they are there to be clicked.
constexpr double enlargement = 1.6;

}  // namespace

std::vector<DrawnBody> SessionView::visible_bodies() const {
    View view{.camera = navigator_.camera(), .bodies = drawn_bodies()};
    if (enlarges()) enlarge_bodies(view, simulation().snapshot(), enlargement);
    return std::move(view.bodies);
}

void SessionView::add_forecast(View& view) const {
    std::map<std::string_view, const DrawnBody*> named;
    for (const DrawnBody& body : view.bodies)
        named[simulation().system().bodies[*body.id].name] = &body;
    const double time = simulation().time();
    const auto add = [&](const std::string& name, const Course::Leg& leg,
                         std::optional<Color> own_color, double from) {
        Center center;
        for (const std::string& member : leg.center) {
            if (named.contains(member)) center.push_back(*named[member]->id);
        }
        if (!named.contains(name) || center.size() < leg.center.size() ||
            leg.path.points().back().time < from)
            return;
        const DrawnBody& body = *named[name];
        const Vec3 origin = simulation().center_now(center).position;
        DrawnPath path{leg.path.polyline(HUGE_VAL, from), own_color.value_or(body.color)};
        for (Vec3& point : path.points) point += origin;
        // Between forecasts the body has moved on along its path.
        if (player_.playback() && !player_.is_held() && from == time &&
            leg.path.points().front().time <= time)
            path.points.front() = body.position;
        // A path that is tiny on screen would bury its body under markers.
        const bool is_tiny = std::ranges::none_of(path.points, [&](const Vec3& point) {
            return view.camera.pixel_radius(path.points.front(),
                                            distance(point, path.points.front())) > 30;
        });
        for (const Course::Mark& mark : leg.marks) {
            if (mark.time >= from && !is_tiny)
                view.markers.push_back(
                    {origin + mark.position, mark.kind,
                     mark.kind == EventKind::impact ? color_of(impact_color) : path.color});
        }
        view.paths.push_back(std::move(path));
    };
    for (const Forecast::Line& line : player_.forecast().current().lines)
        add(line.body, line, std::nullopt, time);
    const auto add_visit = [&](const std::string& ship, const std::optional<Course::Aim>& aim) {
        if (aim && aim->visit) add(ship, *aim->visit, color_of(target_color), time);
    };
    for (const auto& [ship, course] : player_.forecast().current().courses) {
        for (const Course::Leg& leg : course.legs) add(ship, leg, std::nullopt, time);
        if (!plan_ && selection_.body() && selection_.body() == now().find_body(ship))
            add_visit(ship, course.aim);
    }
    if (plan_) add_visit(plan_->ship, plan_->aim);
    if (!plan_ || !plan_->course) return;
    for (const Course::Leg& leg : plan_->course->legs)
        add(plan_->ship, leg, plan_->color, plan_->from);
}

View SessionView::compose() const {
    View view{.camera = navigator_.camera(),
              .fill_light = editing_fill_light,
              .wireframe = options_.wireframe,
              .flat = options_.flat};
    appearance_->add_to(view, simulation());
    const std::size_t living = view.bodies.size();
    if (const auto sculpted = sculpting_ && selection_.body()
                                  ? player_.live_number(*selection_.body())
                                  : std::nullopt)
        std::ranges::find(view.bodies, sculpted, &DrawnBody::id)->shows_clouds = false;
    const DrawnBody* walked = walked_body(view);
    if (walked != nullptr) {
        appearance_->show_from(view, simulation(), *walked->id);
        if (navigator_.is_watching())
            std::ranges::find(view.bodies, walked->id, &DrawnBody::id)->shows_clouds = false;
    }
    if (view.lights.empty()) {
        const double far = 1e4 * (distance(view.camera.position, view.bodies.front().position) +
                                  size_of(now().system()));
        view.lights = {{view.camera.position +
                            light_on(walked != nullptr ? *walked : view.bodies.front(), view) * far,
                        Vec3f(sunlight), stand_in_sun_radius * far}};
    }
    if (walked != nullptr) {
        adapt_to_air(view, *walked, light_on(*walked, view));
        view.fill_light *= static_cast<float>(1 - 0.8 * navigator_.walker()->landed());
    }
    if (is_surveying()) {
        if (enlarges()) enlarge_bodies(view, simulation().snapshot(), enlargement);
        view.eclipses = !enlarges();
        light_for_overview(view);
    }
    if (!now().is_system()) return view;
    const auto highlight = [&](std::optional<std::size_t> body, Highlight how) {
        // An outline would hide the air of a planet that is being worked on.
        const auto number = body && body != followed() ? player_.live_number(*body) : std::nullopt;
        if (number) std::ranges::find(view.bodies, number, &DrawnBody::id)->highlight = how;
    };
    if (!navigator_.is_watching()) highlight(hovered_, Highlight::hovered);
    highlight(selection_.body(), Highlight::selected);
    if (walked == nullptr && !is_turning()) add_forecast(view);
    if (walked == nullptr) add_traces(view);
    if (options_.habitable_zone) appearance_->add_habitable_zone(view, simulation());
    // Where markers meet, the first is drawn.
    std::ranges::stable_partition(
        view.markers, [](const DrawnMarker& marker) { return marker.kind == EventKind::maneuver; });
    if (options_.labels && walked == nullptr) add_labels(view, simulation(), living);
    if (player_.playback())
        add_aftermath(view, *appearance_, simulation(), player_.playback()->impacts(),
                      explosion_time());
    return view;
}

}  // namespace nebula
