#include "simulation/event_watcher.h"

#include <algorithm>

#include "simulation/bisect.h"
#include "simulation/escape.h"

namespace nebula {
namespace {

/// 1 while the distance grows and -1 while it shrinks; 0 within rounding of a turn.
int trend_of(const State& relative, double direction) {
    const double rate = dot(relative.position, relative.velocity) * direction;
    if (rate * rate <=
        1e-28 * length_squared(relative.position) * length_squared(relative.velocity))
        return 0;
    return rate > 0 ? 1 : -1;
}

}  // namespace

void EventWatcher::take_census(const Simulation& simulation) {
    const std::vector<Body>& bodies = simulation.system().bodies;
    std::vector<double> masses(bodies.size());
    massive_.clear();
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        if (simulation.is_alive(body)) masses[body] = bodies[body].mass;
        if (masses[body] > 0) massive_.push_back(body);
    }
    hierarchy_ = Hierarchy(masses);
    hierarchy_time_ = NAN;
    states_.resize(bodies.size());
    seen_.assign(bodies.size(), {});
    ahead_.clear();
}

void EventWatcher::move_hierarchy(const Simulation& simulation, double time) {
    if (time == hierarchy_time_) return;
    for (const std::size_t body : massive_) states_[body] = simulation.state_at(body, time);
    hierarchy_.update([&](std::size_t body) { return states_[body].position; });
    hierarchy_time_ = time;
}

std::optional<std::size_t> EventWatcher::primary_at(const Simulation& simulation, std::size_t body,
                                                    double time) {
    move_hierarchy(simulation, time);
    states_[body] = simulation.state_at(body, time);
    return hierarchy_.primary(body, states_[body].position);
}

void EventWatcher::scan(const Simulation& simulation, double direction) {
    const auto is_alive = [&](std::size_t body) { return simulation.is_alive(body); };
    if (std::exchange(direction_, direction) != direction ||
        !std::ranges::all_of(massive_, is_alive)) {
        take_census(simulation);
    }
    for (std::size_t body = 0; body < seen_.size(); ++body) {
        if (!is_alive(body) || simulation.system().bodies[body].pinned) continue;
        const Simulation::Span span = simulation.span(body);
        if (span.end != seen_[body].until) scan_body(simulation, body, span);
    }
}

void EventWatcher::scan_body(const Simulation& simulation, std::size_t body,
                             const Simulation::Span& span) {
    Seen& seen = seen_[body];
    const auto former =
        span.start == seen.until ? seen.primary : primary_at(simulation, body, span.start);
    const auto primary = primary_at(simulation, body, span.end);
    seen = {span.end, primary};
    if (!primary) return;
    find_turns(simulation, body, *primary, span, true);

    for (const std::size_t other : massive_) {
        if (!outweighs(simulation.system(), other, body)) continue;
        const State apart = states_[body] - states_[other];
        const double reach = approach_spheres * hierarchy_.sphere_of_influence(other) +
                             2 * length(apart.velocity) * std::abs(span.end - span.start);
        if (length_squared(apart.position) < reach * reach &&
            !hierarchy_.is_within(primary, other)) {
            find_turns(simulation, body, other, span, false);
        }
    }
    if (former && !hierarchy_.is_within(primary, *former)) {
        const double edge = hierarchy_.sphere_of_influence(*former);
        add(simulation, EventKind::escape, body, *former,
            bisect(span.start, span.end, [&](double time) {
                return length(simulation.state_at(body, time).position -
                              simulation.state_at(*former, time).position) >= edge;
            }));
    }
    if (!hierarchy_.primary(*primary, {})) find_escape(simulation, body, span, *primary);
}

void EventWatcher::find_turns(const Simulation& simulation, std::size_t body, std::size_t other,
                              const Simulation::Span& span, bool apsides) {
    const auto relative = [&](double time) {
        return simulation.state_at(body, time) - simulation.state_at(other, time);
    };
    const double gm =
        mutual_gm(simulation.system().bodies[body], simulation.system().bodies[other]);
    State before = relative(span.start);
    // A step may hold several turns if it is a large part of an orbit.
    const double distance = length(before.position);
    const double radians = std::abs(span.end - span.start) * std::sqrt(gm / distance) / distance;
    const int pieces = radians > 0.5 ? static_cast<int>(std::min(8 * radians, 4096.0)) : 1;
    double start = span.start;
    for (int piece = 1; piece <= pieces; ++piece) {
        const double end =
            piece == pieces ? span.end : span.start + (span.end - span.start) * piece / pieces;
        const State after = relative(end);
        const int trend = trend_of(before, direction_);
        if (trend != 0 && trend != trend_of(after, direction_) && (apsides || trend < 0)) {
            const double time = bisect(
                start, end, [&](double t) { return trend_of(relative(t), direction_) != trend; });
            const auto [r, v] = relative(time);
            // A circle has no apsides; its turns are rounding.
            if (apsides && std::abs(length(r) * length_squared(v) - gm) > 1e-9 * gm) {
                add(simulation, trend < 0 ? EventKind::periapsis : EventKind::apoapsis, body, other,
                    time);
            } else if (!apsides &&
                       length(r) < approach_spheres * hierarchy_.sphere_of_influence(other)) {
                add(simulation, EventKind::closest_approach, body, other, time);
            }
        }
        start = end;
        before = after;
    }
}

void EventWatcher::find_escape(const Simulation& simulation, std::size_t body,
                               const Simulation::Span& span, std::size_t root) {
    if (!has_escaped(simulation.system(), states_, massive_, body, direction_)) return;
    std::vector<State> states(states_.size());
    const auto escaped = [&](double time) {
        for (const std::size_t other : massive_) states[other] = simulation.state_at(other, time);
        states[body] = simulation.state_at(body, time);
        return has_escaped(simulation.system(), states, massive_, body, direction_);
    };
    if (!escaped(span.start))
        add(simulation, EventKind::escape, body, root, bisect(span.start, span.end, escaped));
}

void EventWatcher::add(const Simulation& simulation, EventKind kind, std::size_t body,
                       std::size_t other, double time) {
    // A resumed run begins in the middle of a step, whose first part has been reported.
    if ((time - simulation.time()) * direction_ <= 0) return;
    ahead_.push_back({time, kind, body, other, simulation.state_at(body, time),
                      simulation.state_at(other, time)});
}

void EventWatcher::collect(const Simulation& simulation, std::vector<Event>& events) {
    std::erase_if(ahead_, [&](const Event& event) {
        const bool passed = (simulation.time() - event.time) * direction_ >= 0;
        if (passed) events.push_back(event);
        return passed;
    });
}

}  // namespace nebula
