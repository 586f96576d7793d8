#pragma once

#include <algorithm>
#include <cmath>

namespace nebula {

/// The lakes and rivers at one place. Distances are in radians, and infinite beyond about half a
/// grid cell.
struct InlandWater {
    /// Of a lake's surface, or a river's within its banks, as a height. The place is under water
    /// only where the ground is lower.
    float level = -HUGE_VALF;
    bool is_lake = false;

    float river_level = 0;      ///< Of the nearest river, beside it too.
    float to_bank = HUGE_VALF;  ///< Of the nearest river; negative within it.

    // Of the river that looks largest from here.
    float to_middle = HUGE_VALF;
    float half_width = 0;

    /// How much of a pixel is lake, where the ground changes by twice `spread` across it.
    float lake_share(float ground, float spread) const {
        if (!is_lake) return 0;
        return spread > 0       ? std::clamp(0.5F + (level - ground) / (2 * spread), 0.0F, 1.0F)
               : ground < level ? 1
                                : 0;
    }

    /// How much a river waters the ground here, from 0 to 1, over a pixel this wide.
    float bank_share(float footprint) const {
        if (half_width == 0) return 0;
        const float reach = 9 * half_width;
        return std::max(1 - to_middle / (reach + footprint), 0.0F) * reach /
               (reach + 0.3F * footprint);
    }

    /// How much of a pixel this wide to paint as river. One that is thinner than the pixel is drawn
    /// wider than it is, so that great rivers show from orbit.
    float river_share(float footprint) const {
        if (half_width == 0) return 0;
        const float shown = std::max(half_width, std::min(0.5F * footprint, 12 * half_width));
        const float blur = std::max(footprint, 1e-12F);
        return std::clamp((shown - to_middle) / blur + 0.5F, 0.0F,
                          std::min(2 * shown / blur, 1.0F));
    }
};

}  // namespace nebula
