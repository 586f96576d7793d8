// The paths that come from a session's trace: trails, and all paths in a turning frame.

#include "editing/view/session_view.h"

namespace nebula {
namespace {

/// Gives a place in the frame that a path is drawn in, from one in the world at a time.
using Placing = std::function<std::optional<Vec3>(const Vec3& position, double time)>;

std::vector<Vec3> traced_points(const Trace& trace, const Trace::Track& track, Vec2 times,
                                const Placing& placing) {
    std::vector<double> stops{std::max(times.x, trace.times.front())};
    for (const double time : trace.times) {
        if (time > stops.back() && time < times.y) stops.push_back(time);
    }
    stops.push_back(std::min(times.y, trace.times.back()));
    std::vector<Vec3> points;
    for (const double time : stops) {
        const auto state = trace.state_at(track, time);
        if (const auto place = state ? placing(state->position, time) : std::nullopt)
            points.push_back(*place);
    }
    return points;
}

}  // namespace

void SessionView::add_traces(View& view) const {
    const Trace& trace = study_.trace();
    const bool has_trails = study_.options().shows(Aid::trails);
    if (trace.times.empty() || (!has_trails && !is_turning())) return;
    const System system = simulation().snapshot();
    const Osculations orbits = osculating_orbits(system);
    const double time = system.time;
    const auto state_then = [&](std::size_t body, double then) {
        const Trace::Track* track = trace.track_of(system.bodies[body].name);
        return (track != nullptr ? trace.state_at(*track, then) : std::nullopt)
            .value_or(State{Vec3(NAN)});
    };
    const auto pair = is_turning() ? study_.pair() : std::nullopt;
    const std::size_t lighter = pair ? find_body(system, *study_.options().pair) : 0;
    const auto& reference = player_.forecast().settings().reference;
    for (std::size_t body = 0; body < system.bodies.size(); ++body) {
        const Trace::Track* track = trace.track_of(system.bodies[body].name);
        if (track == nullptr || (!orbits[body] && !reference) ||
            (pair && (!orbits[lighter] || body == lighter)))
            continue;
        const Center center = reference && place_of(*reference) ? find_center(system, *reference)
                              : orbits[body]                    ? orbits[body]->center
                                                                : Center{};
        const Placing placing = [&](const Vec3& position, double then) {
            const auto at = [&](std::size_t member) { return state_then(member, then); };
            Vec3 place(0);
            if (pair) {
                const BodyPairing former{at(orbits[lighter]->primary), at(lighter), pair->share};
                place = pair->center().position +
                        pair->axes() * ((position - former.center().position) * former.axes());
            } else {
                place = center_state(system, center).position + position -
                        center_state(system, center, at).position;
            }
            return is_finite(place) ? std::optional(place) : std::nullopt;
        };
        const Color color = color_of_body(*now().find_body(track->body));
        // Of a quick body, the samples show only the last turn.
        const double longest = !pair && !reference && orbits[body]->elements.is_bound()
                                   ? orbits[body]->elements.period(orbits[body]->mu)
                                   : HUGE_VAL;
        if (has_trails && time > trace.times.front())
            view.paths.push_back({traced_points(trace, *track, {time - longest, time}, placing),
                                  {glm::mix(color.rgb, Vec3f(1), 0.55F)}});
        if (pair && player_.forecast().settings().on)
            view.paths.push_back({traced_points(trace, *track, {time, HUGE_VAL}, placing), color});
    }
}

}  // namespace nebula
