#pragma once

#include <span>
#include <utility>

#include "gravity/tree/octree.h"

namespace nebula {

using RowPair = std::pair<std::uint32_t, std::uint32_t>;

/// The rows whose spheres overlap, each pair once, in an order that follows from the tree. With
/// `before`, those that did so anywhere on their straight ways from there. `radii` are by row, and
/// a negative one touches nothing.
std::vector<RowPair> find_near_pairs(const Octree& tree, std::span<const double> radii,
                                     const Vec3Rows* before = nullptr);

}  // namespace nebula
