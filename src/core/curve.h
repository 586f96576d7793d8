#pragma once

#include <vector>

#include "core/vec.h"

namespace nebula {

/// Two or more points whose x rises from 0 to 1.
using Curve = std::vector<Vec2>;

/// The smooth curve through the points that never overshoots them, so a level stretch stays level.
/// Beyond its ends it goes on at a slope of 1.
double curve_at(const Curve& curve, double x);

/// 0 up to `from`, 1 from `to` on, and smooth between. A range of no width is a step.
template <class Real>
Real ramp(Real from, Real to, Real x) {
    if (from == to) return x < from ? 0 : 1;
    const Real t = glm::clamp((x - from) / (to - from), Real{0}, Real{1});
    return t * t * (3 - 2 * t);
}

}  // namespace nebula
