#pragma once

#include "bake/region/region_paint.h"
#include "export/region/region_options.h"

namespace nebula {

/// A region's ground, water and paint, which its model and its terrain maps are both made from.
struct RegionSurvey {
    /// `vertices` and `pixels` are along its side. Throws InputError for a region that is too wide,
    /// or a planet that has no ground.
    RegionSurvey(const Planet& world, const RegionOptions& wishes, std::size_t vertices,
                 std::size_t pixels, const Progress& progress);

    const Planet& planet;
    const RegionOptions options;
    const RegionFrame frame;
    const NoiseWaves noise;
    const ClosePaint close_paint;
    RegionGround ground;
    const RegionPaint paint;
    float reach = 0;  ///< No coordinate of the ground is larger, in meters.
};

/// Why nobody could walk on such a region, or nothing.
std::optional<std::string> region_refusal(const Planet& planet, double extent);

}  // namespace nebula
