#pragma once

#include "bake/region/close_paint.h"
#include "bake/region/region_ground.h"

namespace nebula {

/// Pictures of a region from above, with north up. Their outer pixels' edges are the region's.
struct RegionPaint {
    using Weights = std::array<std::uint8_t, layer_count>;

    /// With a `part` under 1, it shows only that share of the side, around the center.
    RegionPaint(const Planet& planet, const RegionFrame& frame, const HeightGrid& surface,
                const ClosePaint& paint, std::size_t size, const Progress& progress,
                double part = 1);

    std::size_t pixel_at(const Vec2& share) const;

    /// They add up to 255.
    Weights weights_at(const Vec2& share) const;
    GroundLayer layer_at(const Vec2& share) const;

    /// Makes ground of the water that is ice.
    void freeze(RegionGround& ground) const;

    Image color;
    std::optional<Image> glow;
    std::vector<Weights> weights;
    std::vector<std::uint8_t> frozen;                            ///< 1 or 0.
    std::array<std::optional<Color>, layer_count> layer_colors;  ///< Means, of those that it has.
};

}  // namespace nebula
