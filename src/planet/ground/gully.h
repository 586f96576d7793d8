#pragma once

#include "core/math/curve.h"

namespace nebula {

/// The angle of (cos, sin) in turns, from -1/2 to 1/2, within a thousandth.
inline float turns_of(float cos, float sin) {
    const float lean = (std::abs(cos) - std::abs(sin)) / (std::abs(cos) + std::abs(sin) + 1e-12F);
    const float quarter = 0.125F - lean * (0.15625F - 0.03125F * lean * lean);
    return std::copysign(cos < 0 ? 0.5F - quarter : quarter, sin);
}

/// A place among stripes that run down a slope, taken as gullies with spurs between them.
struct Gully {
    float crest;     ///< From -1 in a gully's bed to 1 on a spur.
    float side;      ///< From -1 to 1: which way it falls across the stripes.
    float sureness;  ///< 0 where stripes meet and cancel.
};

inline Gully gully_at(float cos, float sin) {
    const float strength = std::sqrt(cos * cos + sin * sin);
    return {1 - 4 * std::abs(turns_of(cos, sin)),
            sin / std::sqrt(sin * sin + 0.1F * strength * strength + 1e-9F),
            ramp(0.0F, 0.5F, strength)};
}

/// Smaller gullies leave a larger one's crest and bed sharp.
inline float room_for_smaller(float crest, float present) {
    return 0.92F - 0.4F * present * ramp(0.6F, 1.0F, std::abs(crest));
}

}  // namespace nebula
