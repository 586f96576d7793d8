#pragma once

#include "planet/geography/water/drainage.h"
#include "planet/geography/water/waters.h"

namespace nebula {

/// The land that one river has built out to sea.
struct Delta {
    Node apex = 0;
    std::vector<Node> nodes;
};

/// Raises shallow sea into land, at the mouths of some of the great rivers.
std::vector<Delta> build_deltas(const WorldGrid& grid, const Drainage& drainage,
                                std::span<const float> discharges, const WaterRules& rules,
                                std::vector<float>& heights);

/// The ways from its apex to the sea, other than the river's own.
void add_arms(const WorldGrid& grid, const Delta& delta, std::span<const float> heights,
              float sea_level, Waters& waters);

}  // namespace nebula
