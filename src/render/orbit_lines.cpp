#include "render/orbit_lines.h"

#include <algorithm>
#include <map>

#include "orbit/kepler.h"
#include "simulation/prediction.h"

namespace nebula {
namespace {

/// One revolution from the body's place on, or until it is farther out than `limit`.
std::vector<Vec3> conic_points(const Osculation& orbit, double limit) {
    const double period = orbit.elements.period(orbit.mu);
    std::vector<Vec3> points{orbit.state.position};
    State state = orbit.state;
    for (double time = 0;
         time < period && length(state.position) < limit && points.size() < 5000;) {
        const double distance = length(state.position);
        const double pace = std::max(length(state.velocity), std::sqrt(orbit.mu / distance));
        time = std::min(time + 0.008 * distance / pace, period);
        state = propagate(orbit.state, orbit.mu, time);
        points.push_back(state.position);
    }
    return points;
}

double span_to_show(const Osculation& orbit, double limit) {
    const double passage =
        limit / std::max(length(orbit.state.velocity), std::sqrt(orbit.mu / limit));
    return std::min(orbit.elements.period(orbit.mu), 8 * passage);
}

/// Whether the path stays within a tenth of the conic's plane and distance. Its pace may differ.
bool retraces(const std::vector<Vec3>& points, const Osculation& orbit) {
    const auto& [r, v] = orbit.state;
    const Vec3 momentum = cross(r, v);
    const Vec3 to_periapsis = cross(v, momentum) / orbit.mu - normalize(r);
    return !orbit.elements.radial && std::ranges::all_of(points, [&](const Vec3& point) {
        const double distance = length(point);
        return std::abs(distance + dot(to_periapsis, point) - orbit.elements.semi_latus_rectum) <
                   0.1 * orbit.elements.semi_latus_rectum &&
               std::abs(dot(point, momentum)) < 0.1 * distance * length(momentum);
    });
}

}  // namespace

std::vector<OrbitLine> orbit_lines(const Simulation& simulation, std::size_t count, double limit) {
    std::vector<std::size_t> numbers;
    for (std::size_t body = 0; body < simulation.system().bodies.size(); ++body) {
        if (simulation.is_alive(body)) numbers.push_back(body);
    }
    const System now = simulation.snapshot();
    const auto orbits = osculating_orbits(now);
    std::map<std::size_t, std::vector<std::size_t>> by_primary;
    double total_gm = 0;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        if (orbits[i] && i < count) by_primary[orbits[i]->primary].push_back(i);
        total_gm += now.bodies[i].gm;
    }
    // A few tenths of a second in all.
    const std::size_t work = numbers.size() * (numbers.size() + 20) * by_primary.size() *
                             (now.integrator == Method::adaptive ? 8 : 1);
    const auto steps = static_cast<std::int64_t>(30'000'000 / (work + 1));

    std::vector<OrbitLine> lines;
    for (const auto& [primary, guests] : by_primary) {
        const Body& center = now.bodies[primary];
        // Among equals nobody is the center, and all move in the world frame.
        const bool among_equals = !orbits[primary] && !center.pinned && center.gm < 0.8 * total_gm;
        double span = 0;
        for (const std::size_t guest : guests)
            span = std::max(span, span_to_show(*orbits[guest], limit));
        const Prediction future = predict(
            simulation,
            {.span = span,
             .steps = steps,
             .paths = {among_equals ? std::nullopt : std::optional(numbers[primary]), 4096, count},
             .max_events = 0});
        for (const Path& path : future.paths) {
            const auto index = static_cast<std::size_t>(
                std::ranges::lower_bound(numbers, path.body()) - numbers.begin());
            if (std::ranges::count(guests, index) == 0 && !(among_equals && index == primary))
                continue;
            const double until =
                now.time + (among_equals ? span : span_to_show(*orbits[index], limit));
            std::vector<Vec3> points = path.polyline(until);
            const bool hit = std::ranges::any_of(future.events, [&](const Event& e) {
                return e.body == path.body() && e.time <= until;
            });
            if (!among_equals && !hit && retraces(points, *orbits[index]))
                points = conic_points(*orbits[index], limit);
            const Vec3 origin = among_equals ? Vec3(0) : center.state.position;
            for (Vec3& point : points) point += origin;
            const auto too_far = [&](const Vec3& point) {
                return length(point - center.state.position) > limit;
            };
            points.erase(std::ranges::find_if(points, too_far), points.end());
            lines.push_back({path.body(), std::move(points)});
        }
    }
    return lines;
}

}  // namespace nebula
