// In the variables of Lancaster and Blanchard (1969), as Izzo (2015) writes them: x runs from -1
// through the ellipse of least energy at 0 and the parabola at 1, and lambda holds the geometry.
#include "orbit/lambert.h"

#include <algorithm>

#include "core/errors.h"
#include "core/math/portable_math.h"

namespace nebula {
namespace {

struct TimeCurve {
    double lambda = 0;
    int revolutions = 0;

    double y(double x) const { return std::sqrt(1 - lambda * lambda * (1 - x * x)); }

    /// In units of sqrt(s^3 / 2 mu).
    double time(double x) const {
        const double eta = y(x) - lambda * x;
        if (revolutions == 0 && std::abs(x - 1) < 0.1) {
            // The closed form is 0 / 0 at the parabola. This is Battin's series.
            const double z = (1 - lambda - x * eta) / 2;
            double sum = 0;
            double term = 1;
            for (int n = 0; sum + term != sum; ++n) {
                sum += term;
                term *= z * (3 + n) / (2.5 + n);
            }
            return eta * (eta * eta * sum * 2 / 3 + 2 * lambda);
        }
        const double room = 1 - x * x;
        const double root = std::sqrt(std::abs(room));
        const double sine = eta * root;
        const double psi = room > 0 ? portable::atan2(sine, x * y(x) + lambda * room)
                                    : portable::log(sine + std::sqrt(sine * sine + 1));
        return ((psi + revolutions * pi) / root - x + lambda * y(x)) / room;
    }

    /// Between an x at which the time is too long and one at which it is not.
    double solve(double wanted, double slow, double quick) const {
        for (int round = 0; round < 64 && std::abs(slow - quick) > 1e-16; ++round) {
            const double middle = (slow + quick) / 2;
            (time(middle) > wanted ? slow : quick) = middle;
        }
        return quick;
    }

    double quickest() const {
        double low = -1;
        double high = 1;
        while (high - low > 1e-9) {
            const double left = std::lerp(low, high, 0.45);
            const double right = std::lerp(low, high, 0.55);
            time(left) < time(right) ? high = right : low = left;
        }
        return low;
    }
};

}  // namespace

std::vector<LambertArc> solve_lambert(const LambertProblem& problem) {
    const auto& [mu, from, to, time, revolutions, pole] = problem;
    if (!(time > 0 && std::isfinite(time))) throw InputError("the time of flight must be above 0");
    if (!(mu > 0) || revolutions < 0)
        throw InputError("a transfer needs a body with gravity, and 0 revolutions or more");
    const double r1 = length(from);
    const double r2 = length(to);
    if (!(r1 > 0 && r2 > 0 && std::isfinite(r1 + r2)))
        throw InputError("a transfer cannot start or end at the center");
    const Vec3 out1 = from / r1;
    const Vec3 out2 = to / r2;
    Vec3 normal = cross(out1, out2);
    if (length(normal) < 1e-12) {
        normal = pole - out1 * dot(pole, out1);
        if (dot(out1, out2) > 0 || !(length(normal) > 1e-9 * length(pole)))
            throw InputError(
                "the two places are in line with the center, so the transfer's plane is undefined");
    }
    const double way = dot(normal, pole) < 0 ? -1 : 1;
    normal = normalize(normal) * way;
    const double chord = distance(from, to);
    const double s = (r1 + r2 + chord) / 2;
    const TimeCurve curve{way * std::sqrt(r1 * r2) * length(out1 + out2) / (2 * s), revolutions};
    const double wanted = time * std::sqrt(2 * mu / (s * s * s));

    std::vector<double> roots;
    if (revolutions == 0) {
        double quick = 1;
        while (curve.time(quick) > wanted && quick < 1e100) quick *= 2;
        roots = {curve.solve(wanted, quick > 1 ? quick / 2 : -1, quick)};
    } else if (const double quickest = curve.quickest(); curve.time(quickest) <= wanted) {
        roots = {curve.solve(wanted, -1, quickest), curve.solve(wanted, 1, quickest)};
        std::ranges::sort(roots, {}, [](double x) { return std::abs(x); });
    }
    std::vector<LambertArc> arcs;
    const double gamma = std::sqrt(mu * s / 2);
    const double rho = (r1 - r2) / chord;
    for (const double x : roots) {
        const double less = curve.lambda * curve.y(x) - x;
        const double more = curve.lambda * curve.y(x) + x;
        const double sideways =
            std::sqrt(r1 * r2) * distance(out1, out2) / chord * (curve.y(x) + curve.lambda * x);
        arcs.push_back(
            {(out1 * (less - rho * more) + cross(normal, out1) * sideways) * (gamma / r1),
             (out2 * -(less + rho * more) + cross(normal, out2) * sideways) * (gamma / r2)});
    }
    return arcs;
}

}  // namespace nebula
