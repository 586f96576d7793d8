#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include "core/work/parallel.h"
#include "gravity/motion.h"

namespace nebula {

struct PointBounds {
    Vec3 low{HUGE_VAL};
    Vec3 high{-HUGE_VAL};

    void include(const PointBounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    void include(const Vec3& point) { include(PointBounds{point, point}); }

    Vec3 middle() const { return (low + high) * 0.5; }
    double widest() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }
    double distance_squared(const Vec3& point) const {
        return length_squared(point - glm::min(glm::max(point, low), high));
    }
};

/// Points sorted into nested cubes. It follows from their positions and their order alone.
class Octree {
public:
    static constexpr std::uint32_t leaf_size = 8;
    static constexpr std::uint32_t group_size = 64;

    /// Some points that follow each other in the tree's order.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        std::uint32_t end() const { return first + count; }
    };

    /// The root is the first. Children follow each other, somewhere after their parent.
    struct Cell {
        Run points;
        Run children;
    };

    Octree() = default;

    /// Of the first `count` rows.
    Octree(const Vec3Rows& positions, std::size_t count);

    std::size_t size() const { return rows_.size(); }
    const std::vector<Cell>& cells() const { return cells_; }
    const PointBounds& bounds(std::size_t cell) const { return bounds_[cell]; }

    /// Neighbors that are best worked on together. Each point is in one.
    const std::vector<Run>& groups() const { return groups_; }

    /// In the tree's order. A leaf's worth of zeros follows the last, so that a wide load fits.
    const Vec3Rows& positions() const { return positions_; }
    std::size_t row_of(std::size_t point) const { return rows_[point]; }

    /// Calls of_leaf(cell) for all leaves, in parallel, and then of_parent(cell) from the bottom
    /// up.
    template <class OfLeaf, class OfParent>
    void climb(const OfLeaf& of_leaf, const OfParent& of_parent) const {
        parallel_for(cells_.size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (std::size_t cell = begin; cell < end; ++cell) {
                if (cells_[cell].children.count == 0) of_leaf(cell);
            }
        });
        for (const std::uint32_t cell : parents_) of_parent(cell);
    }

    /// Calls task(points) for each leaf that enters(cell) lets through, as it has all above it.
    template <class Enters, class Task>
    void descend(const Enters& enters, const Task& task, std::uint32_t cell = 0) const {
        if (cells_.empty() || !enters(cell)) return;
        const auto [points, children] = cells_[cell];
        if (children.count == 0) return task(points);
        for (std::uint32_t child = children.first; child < children.end(); ++child)
            descend(enters, task, child);
    }

private:
    void split(const Vec3Rows& given, std::span<std::uint64_t> keys, std::uint32_t cell);
    void add_to_groups(const Run& points, bool may_join);

    std::vector<std::uint32_t> rows_;
    Vec3Rows positions_;
    std::vector<Cell> cells_;
    std::vector<PointBounds> bounds_;
    std::vector<std::uint32_t> parents_;  ///< Each after all that are below it.
    std::vector<Run> groups_;
};

}  // namespace nebula
