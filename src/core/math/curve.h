#pragma once

#include <span>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

/// Two or more points whose x rises from 0 to 1.
using Curve = std::vector<Vec2>;

/// The smooth curve through the points that never overshoots them, so a level stretch stays level.
/// Beyond its ends it goes on at a slope of 1.
class Spline {
public:
    explicit Spline(const Curve& curve);

    /// Replaces each x by its y.
    void apply(std::span<double> values) const;

    double operator()(double x) const {
        apply({&x, 1});
        return x;
    }

    struct Piece {
        Vec2 start{0};
        double width = 0;
        double secant = 0;
        double lead = 0;  ///< The slopes at its ends, less the secant.
        double trail = 0;
    };

private:
    std::vector<Piece> pieces_;
    Vec2 last_;
};

/// 0 up to `from`, 1 from `to` on, and smooth between. A range of no width is a step.
template <class Real>
Real ramp(Real from, Real to, Real x) {
    if (from == to) return x < from ? 0 : 1;
    const Real t = glm::clamp((x - from) / (to - from), Real{0}, Real{1});
    return t * t * (3 - 2 * t);
}

}  // namespace nebula
