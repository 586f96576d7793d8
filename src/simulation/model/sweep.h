#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gravity/tree/octree.h"

namespace nebula {

/// Points in order along the axis on which they spread most, so that those near a place are found
/// without trying them all. Very many are in the order of an octree instead.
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
        if (count > many) {
            Vec3Rows positions(count);
            for (std::size_t i = 0; i < count; ++i) positions.set(i, position_of(i));
            tree_ = Octree(positions, count);
            points_.resize(count);
            for (std::size_t i = 0; i < count; ++i)
                points_[i] = {0, tree_.positions()[i], tree_.row_of(i)};
            return;
        }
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

    std::span<const Point> all() const { return points_; }

    /// Calls task(points) with parts of all() that hold every point within `reach` of a place,
    /// among others that are not.
    template <class Task>
    void for_near(const Vec3& place, double reach, const Task& task) const {
        reach *= 1 + 1e-9;
        if (points_.size() <= few) return task(all());
        if (points_.size() <= many) {
            const auto first =
                std::ranges::lower_bound(points_, place[axis_] - reach, {}, &Point::along);
            return task(std::span<const Point>(
                first, std::ranges::upper_bound(first, points_.end(), place[axis_] + reach, {},
                                                &Point::along)));
        }
        const auto visit = [&](const Octree::Run& run) {
            task(all().subspan(run.first, run.count));
        };
        const auto enters = [&](std::size_t cell) {
            const PointBounds& bounds = tree_.bounds(cell);
            if (!(bounds.distance_squared(place) <= reach * reach)) return false;
            const Octree::Run points = tree_.cells()[cell].points;
            if (points.count > Octree::group_size && 2 * bounds.widest() > reach) return true;
            visit(points);
            return false;
        };
        tree_.descend(enters, visit);
    }

private:
    static constexpr std::size_t few = 32;  ///< Trying them all is then quicker.
    static constexpr std::size_t many = 4500;

    std::vector<Point> points_;
    Octree tree_;
    int axis_ = 0;
};

}  // namespace nebula
