#pragma once

#include "bake/sky/panorama.h"
#include "bake/sky/sky_clouds.h"

namespace nebula {

/// Where a panorama is seen from, and through what.
struct Lookout {
    const RegionFrame& frame;
    Vec3 eye;
    const SkyAir& air;
    const SkyClouds* clouds;  ///< Null for none.
};

/// Lays the land and water from the region's edges to the horizon over the sky, and fills all below
/// them with ground of one color.
void paint_far_land(Panorama& panorama, const Planet& planet, const ClosePaint& paint,
                    const Lookout& lookout, const Color& ground, const Progress& progress);

}  // namespace nebula
