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

    /// Nearly the same, and far quicker, for whole rows of pixels that are about `footprint`
    /// radians apart.
    void opacity_in_rows(std::span<const Vec3f> directions, std::size_t columns, double footprint,
                         std::span<float> found) const;

private:
    /// Where the air at some places came from.
    PointBatch sources_of(const PointBatch& places) const;
    FloatBatch thickness(const PointBatch& points, const PointBatch& sources) const;
    void shade(const PointBatch& points, const PointBatch& sources, std::span<float> found) const;

    CloudSettings settings_;
    std::shared_ptr<const SeasonalClimate> climate_;
    Flow flow_;
    SignedNoise fronts_;
    SignedNoise wisps_;
    SignedNoise puffs_;
    float edge_ = 0;  ///< The thickness at which the sky is half hidden.
};

}  // namespace nebula
