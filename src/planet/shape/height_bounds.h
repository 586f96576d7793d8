#pragma once

#include "core/work/progress.h"
#include "planet/settings/planet_settings.h"

namespace nebula {

/// What can be told of a planet's heights without working any out.

struct HeightBounds {
    double low = 0;
    double high = 0;
};

/// Shape::lowest() and highest() lie within these, but for features and strokes, which are never
/// refused. They are infinite where nothing can be said, and where Shape may refuse the layers'
/// sum.
HeightBounds height_bounds(const PlanetSettings& settings, const Progress& progress = {});

/// True if Shape is certain to accept the settings. Otherwise only building it will tell.
bool has_safe_heights(const PlanetSettings& settings, const Progress& progress = {});

}  // namespace nebula
