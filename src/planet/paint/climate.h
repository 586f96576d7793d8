#pragma once

#include "noise/signed_noise.h"
#include "planet/paint/material.h"
#include "planet/settings/palette.h"
#include "planet/shape/shape.h"

namespace nebula {

/// What a batch of places feels of the climate.
struct Weather {
    FloatBatch grain;  ///< Two noises.
    FloatBatch soil;
    FloatBatch warmth;  ///< Snow stays below about -8.
    /// Grassland, forest, rainforest, taiga and tundra. Each covers those before it, and all cover
    /// desert.
    std::array<FloatBatch, 5> covers;
};

/// From pale sand, at a stoniness of -0.5, to dark, rusty stone at 0.7.
Color desert_color(const ClimateSettings& colors, float stoniness);

/// Paints biomes. They follow the shape's climate if it has one; or else temperature from latitude
/// and height, and moisture from noise and belts of latitude.
class Climate {
public:
    /// The shape must outlive it.
    Climate(const ClimateSettings& settings, std::uint64_t seed, const Shape& shape);

    /// What grows at each place, unless it is beach, rock or ice, which take the slope to tell.
    /// `shares` are of the land's height. It knows nothing of rivers, or of the shape's climate.
    std::array<Biome, batch_size> vegetation(const PointBatch& points,
                                             const FloatBatch& shares) const;
    static bool is_vegetation(Biome biome) {
        return biome >= Biome::tundra && biome <= Biome::desert;
    }

    /// With `keeps_ground`, deserts stay the color that the patch has.
    void paint_land(Patch& patch, bool keeps_ground) const;
    void freeze_sea(Patch& patch) const;

private:
    Weather weather(const PointBatch& points, const FloatBatch& shares,
                    const FloatBatch& watered) const;
    Weather simulated_weather(const Patch& patch) const;
    void freeze(Material& material, float warmth, float grain) const;
    float sea_level_temperature(float z, float wander, float grain) const;

    ClimateSettings settings_;
    const Shape& shape_;
    bool has_sea_;
    SignedNoise wander_;
    SignedNoise rain_;
    SignedNoise grain_;
    SignedNoise soil_;
};

}  // namespace nebula
