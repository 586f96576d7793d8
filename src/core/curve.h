#pragma once

#include <vector>

#include "core/vec.h"

namespace nebula {

/// Two or more points whose x rises from 0 to 1.
using Curve = std::vector<Vec2>;

/// The smooth curve through the points that never overshoots them, so a level stretch stays level.
/// Beyond its ends it goes on at a slope of 1.
class Spline {
public:
    explicit Spline(const Curve& curve);

    double operator()(double x) const {
        const Vec2& first = pieces_.front().start;
        if (!(x > first.x)) return first.y + (x - first.x);
        if (x >= last_.x) return last_.y + (x - last_.x);
        // A search without branches, since rough ground would have them guessed wrong.
        const Piece* piece = pieces_.data();
        for (std::size_t count = pieces_.size(); count > 1; count -= count / 2)
            piece += piece[count / 2].start.x <= x ? count / 2 : 0;
        const double t = (x - piece->start.x) / piece->width;
        return piece->start.y +
               piece->width * t *
                   (piece->secant + (1 - t) * (piece->lead * (1 - t) - piece->trail * t));
    }

private:
    struct Piece {
        Vec2 start{0};
        double width = 0;
        double secant = 0;
        double lead = 0;  ///< The slopes at its ends, less the secant.
        double trail = 0;
    };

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
