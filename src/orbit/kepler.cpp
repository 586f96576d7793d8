#include "orbit/kepler.h"

#include <algorithm>
#include <limits>

namespace nebula {

UniversalFunctions universal_functions(double beta, double s) {
    // Stumpff's series where the argument is small, then the double-angle formulas back up.
    double z = beta * s * s;
    int doublings = 0;
    for (; std::abs(z) > 0.25 && doublings < 600; ++doublings) z *= 0.25;
    double c2 = 1;
    double c3 = 1;
#pragma GCC unroll 7
    for (int k = 15; k >= 3; k -= 2) {
        c2 = 1 - z * (1.0 / (k * (k + 1))) * c2;
        c3 = 1 - z * (1.0 / ((k + 1) * (k + 2))) * c3;
    }
    c2 /= 2;
    c3 /= 6;
    double c1 = 1 - z * c3;
    for (; doublings > 0; --doublings) {
        const double c0 = 1 - z * c2;
        c3 = (c2 + c0 * c3) / 4;
        c2 = c1 * c1 / 2;
        c1 *= c0;
        z *= 4;
    }
    return {1 - z * c2, s * c1, s * s * c2, s * s * s * c3};
}

UniversalFunctions solve_kepler(double mu, double beta, double distance, double r_dot_v,
                                double time) {
    double reach = std::numeric_limits<double>::infinity();
    if (beta > 0) {
        reach = 2 * pi / std::sqrt(beta);  // One revolution.
        const double period = reach * mu / beta;
        if (std::abs(time) > period / 2) time = std::remainder(time, period);
    }
    if (time == 0) return {};

    // Time rises with s, so Halley's method can fall back on a bracket and always ends.
    double low = time > 0 ? 0 : -reach;
    double high = time > 0 ? reach : 0;
    double s = time / distance;
    const double bend = 0.5 * r_dot_v * s / distance;
    if (std::abs(bend) < 0.5) s *= 1 - bend;
    if (!(s > low && s < high)) s = std::copysign(std::min(reach / 2, 1.0), time);
    double last_move = reach;
    UniversalFunctions g;
    for (int round = 0; round < 4000; ++round) {
        g = universal_functions(beta, s);
        const double miss = distance * g.g1 + r_dot_v * g.g2 + mu * g.g3 - time;
        const double slope = distance * g.g0 + r_dot_v * g.g1 + mu * g.g2;
        const double curve = r_dot_v * g.g0 + (mu - beta * distance) * g.g1;
        const double move = -miss * slope / (slope * slope - 0.5 * miss * curve);
        // The error after a Halley step is of third order, so this one is the last.
        if (std::abs(miss) < 1e-7 * std::abs(s * slope) && std::abs(move * curve) < 1e-6 * slope) {
            const double half = 0.5 * move * move;
            return {g.g0 - beta * (move * g.g1 + half * g.g0),
                    g.g1 + (move * g.g0 - beta * half * g.g1), g.g2 + (move * g.g1 + half * g.g0),
                    g.g3 + (move * g.g2 + half * g.g1)};
        }
        const bool overflowed = !std::isfinite(miss);
        ((overflowed ? time > 0 : miss > 0) ? high : low) = s;
        double next = s + move;
        if (!(next > low && next < high && std::abs(move) < 0.6 * last_move)) {
            next = std::isfinite(high - low) ? 0.5 * (low + high) : 2 * s;
        }
        if (next == s) break;
        last_move = std::abs(next - s);
        s = next;
    }
    return g;
}

State propagate(const State& state, double mu, double time) {
    const auto& [position, velocity] = state;
    const double distance = length(position);
    if (mu == 0 || distance == 0) return {position + velocity * time, velocity};
    const double r_dot_v = dot(position, velocity);
    const double beta = 2 * mu / distance - length_squared(velocity);
    const UniversalFunctions g = solve_kepler(mu, beta, distance, r_dot_v, time);
    // Lagrange's coefficients, less 1 where they are near it, to keep round-off small.
    const double reached = std::max(distance * g.g0 + r_dot_v * g.g1 + mu * g.g2, distance * 1e-16);
    const double f = -mu * g.g2 / distance;
    const double lag = distance * g.g1 + r_dot_v * g.g2;
    const double f_rate = -mu * g.g1 / (distance * reached);
    const double lag_rate = -mu * g.g2 / reached;
    return {position + (position * f + velocity * lag),
            velocity + (position * f_rate + velocity * lag_rate)};
}

}  // namespace nebula
