#pragma once

#include <span>
#include <vector>

#include "planet/geography/world_grid.h"

namespace nebula {

/// Where rain falls and dries again, by latitude and the distance from the sea. Both are for a
/// node's whole area, in m³/s on an Earth-sized world.
struct Rainfall {
    /// `amount` multiplies the rain.
    Rainfall(const WorldGrid& grid, std::span<const float> heights, float sea_level, float amount,
             std::uint64_t seed);

    std::vector<float> runoff;     ///< What is left to flow away.
    std::vector<float> lake_loss;  ///< What open water there would lose, beyond its own rain.
};

}  // namespace nebula
