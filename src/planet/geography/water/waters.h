#pragma once

#include <vector>

#include "planet/climate/seasonal_climate.h"
#include "planet/geography/world_grid.h"

namespace nebula {

inline constexpr std::uint32_t no_lake = UINT32_MAX;

struct Lake {
    float level = 0;  ///< In meters.
    Node outlet =
        no_node;  ///< The node on its shore that it spills over; none if it only dries up.
    Node bottom = 0;
    float area_km2 = 0;
};

/// A branch of a delta, from one node to the next.
struct DeltaArm {
    Node from = 0;
    Node to = 0;
    float discharge = 0;
};

/// Where water flows and stands, node by node, on an Earth-sized world.
struct Waters {
    std::vector<Node> receivers;    ///< None at sea and at the bottom of a closed basin.
    std::vector<float> discharges;  ///< In m³/s.
    std::vector<float> basins_km2;
    std::vector<std::uint32_t> lake_numbers;
    std::vector<Lake> lakes;
    std::vector<DeltaArm> arms;
};

struct WaterRules {
    float sea_level = 0;  ///< In meters; below all ground for no sea.
    float rain = 1;
    float cutting = 1;  ///< Multiplies how deep a gorge a river can cut to drain a lake.
    bool deltas = true;
    std::uint64_t seed = 0;
    const SeasonalClimate* climate =
        nullptr;  ///< Without one, or if it is empty, rain follows the latitude.
};

/// Changes the heights where rivers cut gorges and lay down deltas. Afterward no river climbs, and
/// each lake's shore is at least as high as its level.
Waters find_waters(const WorldGrid& grid, const WaterRules& rules, std::vector<float>& heights,
                   const Progress& progress);

}  // namespace nebula
