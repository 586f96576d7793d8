#include "orbit/elements.h"

#include <limits>

#include "core/math/portable_math.h"
#include "orbit/kepler.h"

namespace nebula {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Below this, an eccentricity or the sine of an inclination is round-off.
constexpr double negligible = 1e-14;
/// Of distance / semi-major axis. It allows for states that were rounded far from the origin.
constexpr double parabola_slack = 1e-10;

/// The angle from one vector to another about an axis, in [0, 360).
double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    const double angle = portable::atan2(dot(axis, cross(from, to)), dot(from, to)) / degree;
    return angle >= 0 ? angle : angle + 360 < 360 ? angle + 360 : 0;
}

Vec3 plane_normal(const State& state) {
    const Vec3 momentum = cross(state.position, state.velocity);
    if (length(momentum) > negligible * length(state.position) * length(state.velocity)) {
        // Near a straight line the cross product is mostly rounding, and must be set square again.
        const Vec3 outward = normalize(state.position);
        return normalize(momentum - outward * dot(momentum, outward));
    }
    const Vec3 level(-state.position.y, state.position.x, 0);
    return level == Vec3(0) ? Vec3(0, -1, 0) : normalize(cross(state.position, level));
}

/// The time at which G1(s/2) / G0(s/2), the universal form of tan(anomaly / 2), is rise / run.
double time_from_half_angle(double mu, double beta, double periapsis, double rise, double run) {
    if (run < 0) {
        rise = -rise;
        run = -run;
    }
    const double root = std::sqrt(std::abs(beta));
    double s = 2 * rise / run;
    if (beta > 0) {
        s = 2 * portable::atan2(root * rise, run) / root;
    } else if (const double x = root * rise / run; std::abs(x) > 1e-8) {
        // atanh(x) / x, in a form whose rounding errors cancel.
        const double ratio = (1 + x) / (1 - x);
        s *= portable::log(ratio) / ((ratio - 1) * (1 - x));
    }
    const UniversalFunctions g = universal_functions(beta, s);
    return periapsis * g.g1 + mu * g.g3;
}

/// In the orbit's plane, with periapsis on +X.
State perifocal_state(const Elements& elements, double mu) {
    const double p = elements.semi_latus_rectum;
    if (elements.radial) {
        const double q = elements.periapsis();
        const double momentum = std::sqrt(mu * p);
        const UniversalFunctions g = solve_kepler(mu, mu * elements.radial->inverse_axis, q, 0,
                                                  elements.radial->time_since_periapsis);
        const double distance = q * g.g0 + mu * g.g2;
        return {{q - mu * g.g2, momentum * g.g1, 0},
                Vec3(-mu * g.g1, momentum * g.g0, 0) / distance};
    }
    const double e = elements.eccentricity;
    const auto [sin, cos] = portable::sin_cos_degrees(elements.true_anomaly);
    return {Vec3(cos, sin, 0) * (p / (1 + e * cos)), Vec3(-sin, e + cos, 0) * std::sqrt(mu / p)};
}

}  // namespace

double Elements::inverse_axis() const {
    return radial ? radial->inverse_axis
                  : (1 - eccentricity) * (1 + eccentricity) / semi_latus_rectum;
}

double Elements::apoapsis() const {
    return is_bound() ? (1 + eccentricity) / inverse_axis() : infinity;
}

double Elements::period(double mu) const {
    const double a = semi_major_axis();
    return is_bound() ? 2 * pi * a * std::sqrt(a / mu) : infinity;
}

Elements to_elements(const State& state, double mu) {
    const auto& [position, velocity] = state;
    const double distance = length(position);
    const Vec3 momentum = cross(position, velocity);
    const Vec3 normal = plane_normal(state);
    const Vec3 to_periapsis = cross(velocity, momentum) / mu - position / distance;
    const double tilt = std::sqrt(normal.x * normal.x + normal.y * normal.y);
    const Vec3 node = tilt > negligible ? Vec3(-normal.y, normal.x, 0) : Vec3(1, 0, 0);
    const bool circular = length(to_periapsis) < negligible;
    const Vec3 apse = circular ? node : to_periapsis;

    Elements elements{
        .semi_latus_rectum = length_squared(momentum) / mu,
        .eccentricity = circular ? 0 : length(to_periapsis),
        .inclination = portable::atan2(tilt > negligible ? tilt : 0, normal.z) / degree,
        .ascending_node = angle_about({0, 0, 1}, {1, 0, 0}, node),
        .argument_of_periapsis = angle_about(normal, node, apse),
        .true_anomaly = angle_about(normal, apse, position)};
    elements.parabolic = std::abs(2 - distance * length_squared(velocity) / mu) < parabola_slack;
    if (elements.semi_latus_rectum < 1e-3 * distance) {
        const double beta = 2 * mu / distance - length_squared(velocity);
        const double q = elements.periapsis();
        elements.radial = {
            beta / mu, time_from_half_angle(mu, beta, q, distance - q, dot(position, velocity))};
    }
    return elements;
}

State to_state(const Elements& elements, double mu) {
    const auto node = portable::sin_cos_degrees(elements.ascending_node);
    const auto tilt = portable::sin_cos_degrees(elements.inclination);
    const auto apse = portable::sin_cos_degrees(elements.argument_of_periapsis);
    const Vec3 to_node(node.cos, node.sin, 0);
    const Vec3 past_node(-node.sin * tilt.cos, node.cos * tilt.cos, tilt.sin);
    const Vec3 x = to_node * apse.cos + past_node * apse.sin;
    const Vec3 y = past_node * apse.cos - to_node * apse.sin;
    const auto [position, velocity] = perifocal_state(elements, mu);
    // Adding zero turns -0 into 0.
    return {x * position.x + y * position.y + 0.0, x * velocity.x + y * velocity.y + 0.0};
}

double time_since_periapsis(const Elements& elements, double mu) {
    if (elements.radial) return elements.radial->time_since_periapsis;
    const double q = elements.periapsis();
    const auto half = portable::sin_cos_degrees(elements.true_anomaly / 2);
    return time_from_half_angle(mu, mu * elements.inverse_axis(), q,
                                half.sin * std::sqrt(q / (mu * (1 + elements.eccentricity))),
                                half.cos);
}

std::optional<double> time_of_flight(const Elements& from, const Elements& to, double mu) {
    for (const Elements* place : {&from, &to}) {
        const double cos = portable::sin_cos_degrees(place->true_anomaly).cos;
        if (!place->radial && 1 + place->eccentricity * cos <= 0) return std::nullopt;
    }
    const double time = time_since_periapsis(to, mu) - time_since_periapsis(from, mu);
    if (time >= 0) return time;
    if (from.is_bound()) return time + from.period(mu);
    return std::nullopt;
}

double semi_major_axis_for_period(double period, double mu) {
    const double turn = period / (2 * pi);
    return portable::root(mu * turn * turn, 3);
}

// With |a| = 1 and mu = 1, the mean anomaly in radians is the time since periapsis.

double true_anomaly_for(double mean_anomaly, double eccentricity) {
    if (eccentricity == 0) return mean_anomaly;
    if (eccentricity < 1) mean_anomaly = std::remainder(mean_anomaly, 360);
    const double periapsis = std::abs(1 - eccentricity);
    const UniversalFunctions g =
        solve_kepler(1, eccentricity < 1 ? 1 : -1, periapsis, 0, mean_anomaly * degree);
    return portable::atan2(std::sqrt(periapsis * (1 + eccentricity)) * g.g1, periapsis - g.g2) /
           degree;
}

double mean_anomaly_of(const Elements& elements) {
    const double e = elements.eccentricity;
    const Elements unit{.semi_latus_rectum = std::abs(1 - e) * (1 + e),
                        .eccentricity = e,
                        .true_anomaly = elements.true_anomaly};
    const double angle = e == 1 ? NAN : time_since_periapsis(unit, 1) / degree;
    return angle < 0 && e < 1 ? angle + 360 : angle;
}

}  // namespace nebula
