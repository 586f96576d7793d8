#pragma once

#include "core/math/vec.h"
#include "planet/settings/geography_settings.h"

namespace nebula {

/// Points close together along the main streams of a geography's image, found on its own pixels.
/// The grid's nodes lie between those, and would miss many a pass and gorge.
struct ImageStreams {
    explicit ImageStreams(const GeographySettings& settings);

    std::vector<Vec3f> directions;
    std::vector<float> heights;  ///< In meters, all above the sea.
};

}  // namespace nebula
