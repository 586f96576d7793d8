#pragma once

#include "bake/textures/felt_weather.h"
#include "core/fields/fields.h"

namespace nebula {

/// The help text for each member is in region_table().
struct RegionOptions {
    Vec2 center{0};
    double extent = 2000;
    std::optional<Vec2> sun;
    double season = usual_season;
    std::int64_t sky_width = 4096;
    double ground_cover = 40;
};

/// Describes a RegionOptions.
const Table& region_table();

}  // namespace nebula
