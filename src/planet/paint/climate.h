#pragma once

#include "noise/signed_noise.h"
#include "planet/paint/material.h"
#include "planet/settings/palette.h"

namespace nebula {

/// Temperature from latitude and height, moisture from noise and belts of latitude, and the biomes
/// that follow from them.
class Climate {
public:
    Climate(const ClimateSettings& settings, std::uint64_t seed, bool has_sea);

    /// What grows at each place, unless it is beach, rock or ice, which take the slope to tell.
    /// `shares` are of the land's height. It knows nothing of rivers.
    std::array<Biome, batch_size> vegetation(const PointBatch& points,
                                             const FloatBatch& shares) const;
    static bool is_vegetation(Biome biome) {
        return biome >= Biome::tundra && biome <= Biome::desert;
    }

    void paint_land(Patch& patch) const;
    void freeze_sea(Patch& patch) const;

private:
    struct Weather;
    Weather weather(const PointBatch& points, const FloatBatch& shares,
                    const FloatBatch& watered) const;
    float sea_level_temperature(float z, float wander, float grain) const;

    ClimateSettings settings_;
    bool has_sea_;
    SignedNoise wander_;
    SignedNoise rain_;
    SignedNoise grain_;
    SignedNoise soil_;
};

}  // namespace nebula
