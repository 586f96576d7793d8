#pragma once

#include <span>

#include "planet/paint/flow.h"
#include "planet/settings/planet_settings.h"

namespace nebula {

/// A cloud layer, as a function of direction.
class Clouds {
public:
    Clouds(const CloudSettings& settings, std::uint64_t planet_seed);

    /// From 0, clear, to 1.
    void opacity(std::span<const Vec3f> directions, std::span<float> found) const;

private:
    FloatBatch thickness(const PointBatch& points) const;

    CloudSettings settings_;
    Flow flow_;
    SignedNoise fronts_;
    SignedNoise wisps_;
    SignedNoise puffs_;
    float edge_ = 0;  ///< The thickness at which the sky is half hidden.
};

}  // namespace nebula
