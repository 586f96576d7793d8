#pragma once

#include <span>

#include "gravity/tree/octree.h"

namespace nebula {

/// Barnes and Hut's tree: from far enough away, a cell pulls as one point. Offsets are taken in
/// double precision, and the rest is done in single. The bits depend on neither lanes nor threads.
class MassTree {
public:
    /// `gm` is by row; it and the tree must outlive this. A cell is far enough when its reach from
    /// its center of mass, over its distance, is under the opening angle.
    MassTree(const Octree& tree, std::span<const double> gm, double opening_angle,
             double softening);

    /// Sets the rows of the tree's own points. Their momentum is kept.
    void find_pulls(Vec3Rows& acceleration) const;

    /// Adds to some rows that are not in the tree. None of them changes another's bits.
    void add_pulls_on(const Vec3Rows& position, std::size_t begin, std::size_t end,
                      Vec3Rows& acceleration) const;

    /// The sum of gm * gm / distance over all pairs.
    double depth() const;

    /// What the kernels read. Floats are in units that keep them well inside their range.
    struct Columns {
        const Octree& tree;
        double total_gm = 0;
        double length_scale = 1;
        float softening_squared = 0;
        std::vector<float> point_gm;  ///< In the tree's order.
        Vec3Rows center;              ///< Of each cell's mass.
        std::vector<float> cell_gm;
        std::vector<float> opening_squared;  ///< From nearer than this, the cell is looked into.
        /// Its points or its children, as first * 32 + count * 2; plus 1 for points.
        std::vector<std::int32_t> contents;
    };

private:
    std::span<const double> gm_;
    Columns columns_;
};

}  // namespace nebula
