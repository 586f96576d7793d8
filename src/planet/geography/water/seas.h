#pragma once

#include "planet/geography/world_grid.h"

namespace nebula {

/// In steps from node to node, as far as `most`.
std::vector<std::uint16_t> steps_from_sea(const WorldGrid& grid, std::span<const float> heights,
                                          float sea_level, std::uint16_t most);

/// A height map has lakes whose floors are below the sea, which is at 0. This raises such floors
/// just above it, so that rivers run on through them.
void raise_inland_pockets(const WorldGrid& grid, std::vector<float>& heights);

}  // namespace nebula
