#pragma once

#include "planet/geography/water/waters.h"

namespace nebula {

/// From its source down to the sea, to a closed lake, or to a larger river. It runs on through
/// lakes that have an outlet.
struct River {
    std::vector<Node> nodes;  ///< The last is where it ends, which is not its own.
    std::uint32_t flows_into = no_river;
    float basin_km2 = 0;  ///< These two are at its end, on an Earth-sized world.
    float discharge = 0;

    static constexpr std::uint32_t no_river = UINT32_MAX;
};

/// The largest first. Where two meet, that with more water goes on.
std::vector<River> trace_rivers(const Waters& waters, float least_discharge);

/// For each node of the land, the last of the land that its water passes. None at sea.
std::vector<Node> basin_ends(const Waters& waters, std::span<const float> heights, float sea_level);

}  // namespace nebula
