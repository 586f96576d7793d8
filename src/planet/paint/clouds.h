#pragma once

#include <span>

#include "planet/climate/seasonal_climate.h"
#include "planet/paint/flow.h"
#include "planet/settings/planet_settings.h"

namespace nebula {

/// A cloud layer, as a function of direction.
class Clouds {
public:
    /// With a climate, they gather where it rains.
    Clouds(const CloudSettings& settings, std::uint64_t planet_seed,
           std::shared_ptr<const SeasonalClimate> climate = nullptr);

    /// From 0, clear, to 1.
    void opacity(std::span<const Vec3f> directions, std::span<float> found) const;

private:
    FloatBatch thickness(const PointBatch& points) const;

    CloudSettings settings_;
    std::shared_ptr<const SeasonalClimate> climate_;
    Flow flow_;
    SignedNoise fronts_;
    SignedNoise wisps_;
    SignedNoise puffs_;
    float edge_ = 0;  ///< The thickness at which the sky is half hidden.
};

}  // namespace nebula
