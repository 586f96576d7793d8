#include "core/curve.h"

#include <algorithm>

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

double curve_at(const Curve& curve, double x) {
    if (!(x > curve.front().x)) return curve.front().y + (x - curve.front().x);
    if (x >= curve.back().x) return curve.back().y + (x - curve.back().x);
    const auto i = static_cast<std::size_t>(
        std::ranges::upper_bound(curve, x, {}, [](const Vec2& p) { return p.x; }) - curve.begin() -
        1);
    const double width = curve[i + 1].x - curve[i].x;
    const double t = (x - curve[i].x) / width;
    const double mean = secant(curve, i);
    return curve[i].y + width * t *
                            (mean + (1 - t) * ((slope_at(curve, i) - mean) * (1 - t) -
                                               (slope_at(curve, i + 1) - mean) * t));
}

}  // namespace nebula
