#pragma once

#include "bake/region/close_paint.h"
#include "bake/region/region_frame.h"
#include "core/work/progress.h"

namespace nebula {

struct PanoramaOptions {
    Vec3 to_sun{0, 0, 1};  ///< In the planet's frame.
    std::size_t width = 4096;
    Color ground;  ///< Of the region itself, which fills the picture's foot.
    bool atmosphere = true;
    bool clouds = true;
    bool rings = true;
};

/// All that is seen from a region's center and is not in the region: the sky, and the land beyond
/// its edges. It is equirectangular, with east in the middle and south to the right of that. The
/// light is linear, and exposed so that 1 is about a screen's white.
struct Panorama {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<Vec3f> light;  ///< Top row first.

    /// On a white matte surface that faces the sun. The picture's own disc is far too faint to
    /// count, so that a light can stand for it.
    Vec3f sunlight{0};

    /// The renderer lifts the shade, as an eye does. The picture has to light things this many
    /// times as strongly as it shows, to do the same.
    float shade_lift = 1;

    /// In the region's frame. Whole numbers are the pixels' centers.
    Vec3 direction(double column, double row) const;
};

Panorama bake_panorama(const Planet& planet, const RegionFrame& frame, const ClosePaint& paint,
                       const NoiseWaves& noise, const PanoramaOptions& options,
                       const Progress& progress);

}  // namespace nebula
