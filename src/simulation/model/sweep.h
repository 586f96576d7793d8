#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

/// Points in order along the axis on which they spread most, so that those near a place are found
/// without trying them all.
class Sweep {
public:
    struct Point {
        double along = 0;
        Vec3 position{0};
        std::size_t index = 0;
    };

    /// `position_of(index)` gives each of `count` points.
    template <class PositionOf>
    void arrange(std::size_t count, const PositionOf& position_of) {
        // The last order is kept, since it is nearly right again.
        const bool fresh = count != points_.size();
        points_.resize(count);
        Vec3 spread(0);
        for (std::size_t i = 0; i < count; ++i) {
            if (fresh) points_[i].index = i;
            points_[i].position = position_of(points_[i].index);
            spread += glm::abs(points_[i].position - points_[i / 2].position);
        }
        if (count <= few) return;
        for (int axis = 0; axis < 3; ++axis) {
            if (spread[axis] > 4 * spread[axis_]) axis_ = axis;
        }
        for (Point& point : points_)
            point.along = std::isnan(point.position[axis_]) ? HUGE_VAL : point.position[axis_];
        std::ranges::sort(points_, {}, &Point::along);
    }

    /// Every point within `reach` of a place, among others that are not.
    std::span<const Point> near(const Vec3& place, double reach) const {
        if (points_.size() <= few) return points_;
        reach *= 1 + 1e-9;
        const auto first =
            std::ranges::lower_bound(points_, place[axis_] - reach, {}, &Point::along);
        return {first, std::ranges::upper_bound(first, points_.end(), place[axis_] + reach, {},
                                                &Point::along)};
    }

private:
    static constexpr std::size_t few = 32;  ///< Trying them all is then quicker.

    std::vector<Point> points_;
    int axis_ = 0;
};

}  // namespace nebula
