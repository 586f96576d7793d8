#include "core/curve.h"

namespace nebula {
namespace {

double secant(const Curve& curve, std::size_t i) {
    return (curve[i + 1].y - curve[i].y) / (curve[i + 1].x - curve[i].x);
}

/// The harmonic mean of the neighboring secants is what keeps each piece monotonic.
double slope_at(const Curve& curve, std::size_t i) {
    if (i == 0 || i + 1 == curve.size()) return secant(curve, i == 0 ? 0 : i - 1);
    const double before = secant(curve, i - 1);
    const double after = secant(curve, i);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

Spline::Spline(const Curve& curve) : last_(curve.back()) {
    for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
        const double mean = secant(curve, i);
        pieces_.push_back({curve[i], curve[i + 1].x - curve[i].x, mean, slope_at(curve, i) - mean,
                           slope_at(curve, i + 1) - mean});
    }
}

}  // namespace nebula
