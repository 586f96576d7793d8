#include "prediction/orbit_sizes.h"

#include "simulation/model/central_pair.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

/// As far as the inspector's slider goes.
bool is_shown_whole(const std::optional<Osculation>& orbit) {
    return orbit && orbit->elements.is_bound() && orbit->elements.eccentricity < 0.9901;
}

}  // namespace

double size_of(const System& system) {
    double size = 0;
    for (const Body& body : system.bodies)
        size = std::max(size, distance(body.state.position, system.bodies.front().state.position) +
                                  body.radius);
    for (const Swarm& swarm : system.swarms) size = std::max(size, reach_of(swarm));
    return size > 0 ? size : 1;
}

std::vector<Vec3> orbit_outlines(const System& system) {
    std::vector<Vec3> points;
    for (const auto& orbit : osculating_orbits(system)) {
        if (!is_shown_whole(orbit)) continue;
        const Vec3 center = center_state(system, orbit->center).position;
        Elements there = orbit->elements;
        const double e = there.eccentricity;
        // Even steps of the true anomaly would miss the far half of a long ellipse.
        for (int angle = 0; angle < 360; angle += 15) {
            there.true_anomaly = std::atan2(std::sqrt(1 - e * e) * std::sin(angle * degree),
                                            std::cos(angle * degree) - e) /
                                 degree;
            points.push_back(center + to_state(there, orbit->mu).position);
        }
    }
    return points;
}

Vec3 drift_by(const System& system, double time) {
    if (time == system.time) return Vec3(0);
    const Center pair = central_pair(system);
    // What circles the pair swings it to and fro, which is no drift.
    Center whole = pair;
    const auto orbits = pair.empty() ? Osculations() : osculating_orbits(system);
    for (std::size_t body = 0; body < orbits.size(); ++body) {
        if (is_shown_whole(orbits[body]) && !includes(pair, body)) whole.push_back(body);
    }
    return center_state(system, whole).velocity * (time - system.time);
}

double widest_apoapsis(const System& system) {
    double widest = 0;
    for (const auto& orbit : osculating_orbits(system)) {
        if (is_shown_whole(orbit)) widest = std::max(widest, orbit->elements.apoapsis());
    }
    return widest;
}

}  // namespace nebula
