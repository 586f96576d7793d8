#pragma once

#include "planet/geography/land/bedrock.h"

namespace nebula {

/// Cuts the valleys that the grid is fine enough for, down toward a sea at 0, and gives the land
/// the relief that goes with them. `amount` is 1 for the usual, and `carving`, from 0 to 1, raises
/// the plains and leaves them to the greater rivers, which cut canyons.
void erode(const WorldGrid& grid, float amount, float carving, std::uint64_t seed, Bedrock& rock,
           const Progress& progress);

}  // namespace nebula
