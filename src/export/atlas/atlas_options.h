#pragma once

#include "core/fields/fields.h"

namespace nebula {

enum class MapProjection { robinson, equal_area, mercator, globe };
enum class AtlasStyle { modern, ink };

/// The help for each is in atlas_options_table().
struct AtlasOptions {
    MapProjection projection = MapProjection::robinson;
    AtlasStyle style = AtlasStyle::modern;
    std::int64_t width = 2000;
    double longitude = 0;
    double latitude = 0;
    std::optional<double> extent;
};

const Table& atlas_options_table();

}  // namespace nebula
