#pragma once

#include <span>
#include <vector>

#include "planet/geography/world_grid.h"

namespace nebula {

/// Which way water goes from every node of the land, out of hollows too.
struct Drainage {
    /// The sea is all that is not above `sea_level`. Water also ends at the `sumps`, or with
    /// neither at the lowest node.
    Drainage(const WorldGrid& grid, std::span<const float> heights, float sea_level,
             std::span<const Node> sumps);

    std::vector<Node> order;      ///< The land's nodes, each after its receiver.
    std::vector<Node> receivers;  ///< None at sea and in a sump.
    std::vector<float> spills;    ///< The level that water rises to before it can leave.

    /// Adds to each node's value those of all that drain through it, and to the sea's those of all
    /// that end there.
    void accumulate(std::span<float> values) const;
};

}  // namespace nebula
