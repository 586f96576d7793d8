#pragma once

#include <optional>

#include "planet/climate/koppen.h"
#include "planet/planet.h"

namespace nebula {

/// What there is to know of some places on a planet, each found when it is asked for.
class PlaceFacts {
public:
    /// Both must outlive it.
    PlaceFacts(const Planet& planet, std::span<const Vec3> directions)
        : planet_(planet), directions_(directions), ground_(planet.shape(), directions) {}

    const GroundSamples& ground() const { return ground_; }

    struct Water {
        enum class Kind { sea, lake, river } kind;
        float height;
    };
    std::optional<Water> water(std::size_t place) const;

    /// Of the true local ground, in degrees.
    std::vector<float> slopes() const;
    std::vector<Biome> biomes() const;

    /// From 1. Empty for a planet with no plates.
    std::vector<std::size_t> plates() const;

    /// These two need a planet with a climate. The sea has no class.
    ClimateYear year(std::size_t place) const;
    std::string_view koppen(std::size_t place, const ClimateYear& year) const;

private:
    const Planet& planet_;
    std::span<const Vec3> directions_;
    GroundSamples ground_;
};

}  // namespace nebula
