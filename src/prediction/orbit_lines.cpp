#include "prediction/orbit_lines.h"

#include <algorithm>
#include <map>

#include "orbit/kepler.h"
#include "prediction/prediction.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

constexpr std::size_t most_events = 300;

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

/// A few tenths of a second for all `calls` together. Fixed steps that would not get far in that
/// time give way to adaptive ones.
Prediction predict_briefly(System system, double span, const PathOptions& paths, std::size_t calls,
                           bool events) {
    const std::size_t bodies = system.bodies.size();
    std::size_t steps = 30'000'000 / (bodies * (bodies + 20) * calls);
    if (span > system.step * static_cast<double>(steps) && system.softening == 0 &&
        system.gravity != Summation::tree)
        system.integrator = Method::adaptive;
    if (system.integrator == Method::adaptive) steps /= 10;
    system.belts.clear();
    gather_swarms(system);
    return predict(Simulation(std::move(system)), {.span = span,
                                                   .steps = static_cast<std::int64_t>(steps),
                                                   .paths = paths,
                                                   .max_events = events ? most_events : 0});
}

/// Without its drift as a whole, so that the orbits of equals close.
System at_rest(System system) {
    Vec3 momentum(0);
    double mass = 0;
    for (const Body& body : system.bodies) {
        if (body.pinned) return system;
        momentum += body.state.velocity * body.mass;
        mass += body.mass;
    }
    for (Body& body : system.bodies) body.state.velocity -= momentum / mass;
    return system;
}

/// On a line that follows this conic.
void mark_apsides(OrbitLine& line, const Osculation& orbit) {
    if (is_circle(orbit.elements.eccentricity, ApsisUse::drawing)) return;
    const auto [nearest, farthest] = std::ranges::minmax_element(line.points, {}, length_squared);
    const bool closed = distance(line.points.front(), line.points.back()) < 0.01 * length(*nearest);
    if (closed || nearest != line.points.begin())
        line.events.emplace_back(EventKind::periapsis, *nearest);
    if (closed) line.events.emplace_back(EventKind::apoapsis, *farthest);
}

void mark_events(OrbitLine& line, const Prediction& future, double until, double limit) {
    for (const Event& event : future.events) {
        if (event.body != line.body || event.time > until) continue;
        const Vec3 place = future.paths[line.body].polyline(event.time).back();
        if (distance(place, line.points.front()) <= limit)
            line.events.emplace_back(event.kind, place);
    }
}

}  // namespace

double span_to_show(const Osculation& orbit, double limit) {
    const double passage =
        limit / std::max(length(orbit.state.velocity), std::sqrt(orbit.mu / limit));
    return std::min(orbit.elements.period(orbit.mu), 8 * passage);
}

double span_to_show(const Center& center, const Osculations& orbits, double limit) {
    double span = 0;
    for (const std::size_t body : center) {
        if (orbits[body] && !includes(center, orbits[body]->primary))
            span = std::max(span, span_to_show(*orbits[body], limit));
    }
    return span;
}

std::vector<OrbitLine> orbit_lines(const System& now, const OrbitLineOptions& options) {
    const auto& [count, limit, reference, given_span, markers] = options;
    const auto orbits = osculating_orbits(now);
    const Peers peers(now, orbits);
    std::map<Center, std::vector<std::size_t>> by_center;
    double peer_span = 0;
    for (std::size_t i = 0; i < std::min(orbits.size(), count); ++i) {
        if (peers.has(i) && orbits[i])
            peer_span = std::max(peer_span, span_to_show(*orbits[i], limit));
        if (!reference.empty()) {
            if (reference != Center{i}) by_center[reference].push_back(i);
        } else if (peers.has(i) || orbits[i]) {
            by_center[peers.has(i) ? peers.center() : orbits[i]->center].push_back(i);
        }
    }

    std::vector<OrbitLine> lines;
    for (const auto& [center, guests] : by_center) {
        double span = 0;
        for (const std::size_t guest : guests)
            span = std::max({span, orbits[guest] ? span_to_show(*orbits[guest], limit) : 0,
                             peers.has(guest) ? peer_span : 0});
        // Seen from a body that orbits, the others loop once in each of its orbits.
        if (const double own = span_to_show(reference, orbits, limit); own > 0) span = 2 * own;
        span = given_span.value_or(span);
        const Prediction future = predict_briefly(center.empty() ? at_rest(now) : now, span,
                                                  {center, 4096, count}, by_center.size(), markers);
        const Vec3 origin = center_state(now, center).position;
        for (const std::size_t guest : guests) {
            const bool one_orbit = !given_span && orbits[guest] &&
                                   std::ranges::is_permutation(orbits[guest]->center, center);
            const bool among_peers = !given_span && peers.has(guest) &&
                                     std::ranges::is_permutation(peers.center(), center);
            const double until = now.time + (one_orbit     ? span_to_show(*orbits[guest], limit)
                                             : among_peers ? peer_span
                                                           : span);
            OrbitLine line{guest, future.paths[guest].polyline(until)};
            const bool hit = std::ranges::any_of(future.events, [&](const Event& e) {
                return e.kind == EventKind::impact && e.body == guest && e.time <= until;
            });
            if (one_orbit && !hit && retraces(line.points, *orbits[guest])) {
                line.points = conic_points(*orbits[guest], limit);
                if (markers) mark_apsides(line, *orbits[guest]);
            } else if (markers && among_peers && center.size() == 2 && !hit) {
                if (orbits[guest]) mark_apsides(line, *orbits[guest]);
            } else if (markers) {
                mark_events(line, future, until, limit);
            }
            const auto too_far = [&](const Vec3& point) {
                return distance(point, line.points.front()) > options.limit;
            };
            line.points.erase(std::ranges::find_if(line.points, too_far), line.points.end());
            for (Vec3& point : line.points) point += origin;
            for (auto& [kind, place] : line.events) place += origin;
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

}  // namespace nebula
