#pragma once

#include "core/math/curve.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/geography/land/large_features.h"
#include "planet/geography/water/waters.h"
#include "planet/settings/geography_settings.h"

namespace nebula {

/// All that is worked out once for a geography, node by node. Heights are in meters.
struct World {
    std::vector<float> heights;  ///< Of the valley floors; finer ridges stand on them.
    std::vector<float> reliefs;
    std::vector<std::uint8_t> plates;  ///< Empty for a world from an image.
    std::vector<float>
        firm_rises;  ///< The part of the heights that firm features gave, if there are any.
    std::vector<float>
        feature_rises;  ///< The same for all large features, on a world from an image.
    Waters waters;
    SeasonalClimate climate;  ///< It may be empty.
    float sea_level = 0;      ///< Far below the ground where there is no sea.

    /// What a height counts as for the climate. With no sea, none is below 0.
    float altitude(float height) const {
        return sea_level == no_sea ? std::max(height, 1.0F) : height - sea_level;
    }
};

/// How high the hills on the deep sea's floor are, at this height.
inline float sea_hills(float height) {
    return 260 * ramp(300.0F, 3500.0F, -height);
}

/// What a world is made from. Each list has a value for each node, or is empty.
struct WorldRecipe {
    GeographySettings settings;
    std::uint64_t seed = 0;
    std::optional<ClimateKeys> climate;
    std::vector<float> image_heights;
    std::vector<float> layer_heights;
    std::optional<LargeFeatures> features;

    enum class SeaRule { none, height, coverage, level };
    SeaRule sea_rule = SeaRule::height;
    double sea_value = 0;  ///< As the [ocean] key of that name, with a height in meters.
};

World make_world(const WorldGrid& grid, const WorldRecipe& recipe, const Progress& progress);

}  // namespace nebula
