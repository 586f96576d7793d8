#pragma once

#include <vector>

#include "planet/geography/land/sketch.h"
#include "planet/settings/geography_settings.h"

namespace nebula {

/// A world before water has worked on it, node by node. Heights are in meters above the sea.
struct Bedrock {
    std::vector<float> heights;
    std::vector<float> reliefs;  ///< How high the finer ridges stand, before erosion adds to them.
    std::vector<float>
        hollows;  ///< How far rifts and ice have lowered it since the valleys were cut.
    std::vector<std::uint8_t> plates;  ///< Empty for a world from an image.
    std::vector<Node> sumps;  ///< The bottoms of sunken basins, which rivers do not cut through.
};

/// From plates. It is the same function of direction at every resolution. `sketch` may be empty.
Bedrock raise_bedrock(const WorldGrid& grid, const GeographySettings& settings, std::uint64_t seed,
                      std::span<const Sketched> sketch, const Progress& progress);

}  // namespace nebula
