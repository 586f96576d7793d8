#include "core/math/curve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/curve.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Every piece is tried, since rough ground would have the branches of a search guessed wrong.
template <class Tag>
HWY_INLINE void follow(Tag tag, std::span<const Spline::Piece> pieces, const Vec2& last,
                       double* values) {
    const auto x = hn::LoadU(tag, values);
    const auto splat = [&](double value) HWY_ATTR { return hn::Set(tag, value); };
    const Spline::Piece& first = pieces.front();
    auto start_x = splat(first.start.x);
    auto start_y = splat(first.start.y);
    auto width = splat(first.width);
    auto secant = splat(first.secant);
    auto lead = splat(first.lead);
    auto trail = splat(first.trail);
    for (const Spline::Piece& piece : pieces.subspan(1)) {
        const auto reached = splat(piece.start.x) <= x;
        start_x = hn::IfThenElse(reached, splat(piece.start.x), start_x);
        start_y = hn::IfThenElse(reached, splat(piece.start.y), start_y);
        width = hn::IfThenElse(reached, splat(piece.width), width);
        secant = hn::IfThenElse(reached, splat(piece.secant), secant);
        lead = hn::IfThenElse(reached, splat(piece.lead), lead);
        trail = hn::IfThenElse(reached, splat(piece.trail), trail);
    }
    const auto t = (x - start_x) / width;
    const auto rest = splat(1) - t;
    const auto within = start_y + width * t * (secant + rest * (lead * rest - trail * t));
    const auto onward =
        hn::IfThenElse(x >= splat(last.x), splat(last.y) + (x - splat(last.x)), within);
    hn::StoreU(hn::IfThenElse(x > splat(first.start.x), onward,
                              splat(first.start.y) + (x - splat(first.start.x))),
               tag, values);
}

}  // namespace

void spline_kernel(std::span<const Spline::Piece> pieces, const Vec2& last,
                   std::span<double> values) {
    const hn::CappedTag<double, 8> many;
    std::size_t i = 0;
    for (; i + hn::Lanes(many) <= values.size(); i += hn::Lanes(many))
        follow(many, pieces, last, &values[i]);
    for (; i < values.size(); ++i) follow(hn::CappedTag<double, 1>(), pieces, last, &values[i]);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(spline_kernel);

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

void Spline::apply(std::span<double> values) const {
    HWY_DYNAMIC_DISPATCH(spline_kernel)(pieces_, last_, values);
}

}  // namespace nebula
#endif
