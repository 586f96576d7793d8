#pragma once

#include <span>
#include <vector>

#include "planet/climate/seasonal_climate.h"
#include "planet/geography/world_grid.h"

namespace nebula {

/// Where rain falls and dries again. Both are for a
/// node's whole area, in m³/s on an Earth-sized world.
struct Rainfall {
    /// By latitude and the distance from the sea. `amount` multiplies the rain.
    Rainfall(const WorldGrid& grid, std::span<const float> heights, float sea_level, float amount,
             std::uint64_t seed);
    Rainfall(const WorldGrid& grid, std::span<const float> heights, float sea_level, float amount,
             const SeasonalClimate& climate);

    std::vector<float> runoff;     ///< What is left to flow away.
    std::vector<float> lake_loss;  ///< What open water there would lose, beyond its own rain.

private:
    /// Both are in mm a year.
    void share_out(Node node, float area_km2, float rain, float drying);
};

}  // namespace nebula
