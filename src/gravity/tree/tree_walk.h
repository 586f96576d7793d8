#pragma once

#include "gravity/tree/mass_tree.h"

namespace nebula {

/// The cells and points that pull on some neighbors, as one list that they all share.
class TreeWalk {
public:
    explicit TreeWalk(const MassTree::Columns& tree) : tree_(tree) {}

    /// Makes the list for these rows.
    void visit(const Vec3Rows& position, const Octree::Run& rows);

    /// For one of them.
    Vec3 pull_at(const Vec3& position) const;
    /// The sum of gm / distance, over all that is not at this very place.
    double depth_at(const Vec3& position) const;

    /// Sums are made in this many strands, however many lanes there are.
    static constexpr std::size_t strands = 16;

    struct List {
        Vec3 origin{0};
        std::size_t count = 0;  ///< A multiple of the strands.
        /// x, y and z from the origin, and gm.
        std::array<std::vector<float, CacheLineAllocator<float>>, 4> columns;
        std::vector<std::int32_t> cells;
        std::vector<std::int32_t> leaves;
    };

private:
    Vec3f offset_of(const Vec3& position) const {
        return (position - list_.origin) * tree_.length_scale;
    }

    const MassTree::Columns& tree_;
    List list_;
};

}  // namespace nebula
