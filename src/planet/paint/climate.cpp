#include "planet/paint/climate.h"

#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/vectorized.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/paint/ground_cover.h"

namespace nebula {
namespace {

/// Paints one biome over another, and names the place after it where it has the upper hand.
void cover(Material& material, const Color& color, Biome biome, float share) {
    mix_in(material.color, color, share);
    if (share > 0.5F) material.biome = biome;
}

/// The same for a batch, laid out for vectors.
struct LandColors {
    PointBatch colors;
    std::array<int, batch_size> biomes{};
    FloatBatch snow{};

    void cover(std::size_t i, const Vec3f& color, Biome biome, float share) {
        colors.set(i, colors[i] + (color - colors[i]) * share);
        biomes[i] = share > 0.5F ? static_cast<int>(biome) : biomes[i];
    }
};

/// cos(6 latitude), from z = sin(latitude): wet at 0 and 60 degrees, dry at 30 and 90.
float belt_wetness(float z) {
    const float c = 1 - 2 * z * z;
    return c * (4 * c * c - 3);
}

std::array<Vec2f, batch_size> places_of(const PointBatch& points) {
    return vectorized([&] {
        std::array<Vec2f, batch_size> places;
        for (std::size_t i = 0; i < points.count; ++i) places[i] = rough_place_of(points[i]);
        return places;
    });
}

/// As in Weather.
constexpr std::array plant_covers{Biome::grassland, Biome::forest, Biome::rainforest, Biome::taiga,
                                  Biome::tundra};

}  // namespace

Color desert_color(const ClimateSettings& colors, float stoniness) {
    return {colors.desert.rgb *
            glm::mix(Vec3f(1.06F), Vec3f(0.76F, 0.66F, 0.6F), ramp(-0.5F, 0.7F, stoniness))};
}

Climate::Climate(const ClimateSettings& settings, std::uint64_t seed, const Shape& shape)
    : settings_(settings),
      shape_(shape),
      has_sea_(shape.sea_coverage() > 0),
      wander_(hash(seed, 1), 1.6, 3),
      rain_(hash(seed, 2), 1.3, 4, 0.55),
      grain_(hash(seed, 3), 9, 6, 0.68),
      soil_(hash(seed, 4), 4, 5, 0.6) {}

float Climate::sea_level_temperature(float z, float wander, float grain) const {
    const auto polar = z * z * (0.45F + 0.55F * z * z);
    return static_cast<float>(
        std::lerp(settings_.equator_temperature, settings_.pole_temperature, polar) +
        settings_.raggedness * (12 * wander + 6 * grain));
}

Weather Climate::weather(const PointBatch& points, const FloatBatch& shares,
                         const FloatBatch& watered) const {
    return vectorized([&] {
        const ClimateSettings c = settings_;
        const std::size_t count = points.count;
        const FloatBatch wander = wander_(points);
        const FloatBatch rain = rain_(points);
        Weather found;
        auto& [grain, soil, warmth, covers] = found;
        grain = grain_(points);
        soil = soil_(points);
        for (std::size_t i = 0; i < count; ++i) {
            warmth[i] =
                sea_level_temperature(points.z[i], wander[i], soil[i] * 0.6F - grain[i] * 0.6F) -
                static_cast<float>(c.peak_cooling) * shares[i];
        }
        const auto ragged = static_cast<float>(c.raggedness);
        FloatBatch wets;
        const float coastal = has_sea_ ? 1 : 0;
        for (std::size_t i = 0; i < count; ++i) {
            // Coasts are wetter than the uplands behind them.
            const float coast = 0.1F - 0.16F * ramp(0.0F, 0.14F, shares[i]);
            wets[i] =
                static_cast<float>(1.6 * c.moisture - 0.3 +
                                   0.42 * c.belts * belt_wetness(points.z[i] + 0.08F * wander[i])) +
                0.3F * rain[i] + 0.3F * ragged * grain[i] + coastal * coast + 0.4F * watered[i];
        }
        // One ramp at a time, or the compiler gives up its vectors.
        const auto ramped = [count](float from, float to, const FloatBatch& values) {
            FloatBatch rising;
            for (std::size_t i = 0; i < count; ++i) rising[i] = ramp(from, to, values[i]);
            return rising;
        };
        covers[0] = ramped(0.2F, 0.45F, wets);
        covers[1] = ramped(0.44F, 0.6F, wets);
        covers[2] = ramped(17, 25, warmth);
        covers[3] = ramped(0.3F, 0.55F, wets);
        covers[4] = ramped(-4, 4, warmth);
        const FloatBatch mild = ramped(4, 11, warmth);
        for (std::size_t i = 0; i < count; ++i) {
            covers[2][i] *= covers[1][i];
            covers[3][i] *= 1 - mild[i];
            covers[4][i] = 1 - covers[4][i];
        }
        return found;
    });
}

// The borders are those of Köppen's classes, softened and made ragged.
Weather Climate::simulated_weather(const Patch& patch) const {
    Weather found{grain_(patch.points), soil_(patch.points)};
    const auto ragged = static_cast<float>(settings_.raggedness);
    const auto places = places_of(patch.points);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const auto year = shape_.climate()->summary_at(places[i], shape_.altitude(patch.ground[i]));
        const float summer = year.warmest + 3 * ragged * (found.soil[i] - found.grain[i]);
        const float luck = 1 + ragged * (0.55F * found.grain[i] + 0.25F * found.soil[i]);
        const float wet =
            (year.wetness(luck) + 1.1F * patch.watered[i]) * (1 - ramp(42.0F, 55.0F, year.mean));
        const float tropical = ramp(13.0F, 20.0F, year.coldest);
        const float wooded =
            ramp(0.95F, 1.7F, wet - 0.7F * tropical * (1 - ramp(5.0F, 45.0F, year.driest)));
        // Snow then stays where summer is below freezing.
        found.warmth[i] = summer - 8;
        found.covers[0][i] = ramp(0.35F, 0.95F, wet);
        found.covers[1][i] = wooded;
        found.covers[2][i] = wooded * tropical * ramp(1.8F, 3.0F, wet);
        found.covers[3][i] = ramp(0.9F, 1.5F, wet) * (1 - ramp(15.0F, 20.0F, summer)) *
                             (1 - ramp(-8.0F, 2.0F, year.coldest));
        found.covers[4][i] = 1 - ramp(8.0F, 12.0F, summer);
    }
    return found;
}

std::array<Biome, batch_size> Climate::vegetation(const PointBatch& points,
                                                  const FloatBatch& shares) const {
    const Weather found = weather(points, shares, {});
    std::array<Biome, batch_size> biomes{};
    biomes.fill(Biome::desert);
    for (std::size_t layer = 0; layer < plant_covers.size(); ++layer) {
        for (std::size_t i = 0; i < points.count; ++i)
            biomes[i] = found.covers[layer][i] > 0.5F ? plant_covers[layer] : biomes[i];
    }
    return biomes;
}

void Climate::paint_land(Patch& patch, bool keeps_ground) const {
    const ClimateSettings& c = settings_;
    const Weather felt = shape_.climate() ? simulated_weather(patch)
                                          : weather(patch.points, patch.share, patch.watered);
    if (shape_.fine() != nullptr) return cover_living_land(patch, felt, c, shape_, keeps_ground);
    LandColors land;
    for (std::size_t i = 0; keeps_ground && i < patch.size(); ++i)
        land.colors.set(i, patch.materials[i].color.rgb);
    vectorized([&, count = patch.size()] {
        const FloatBatch& grain = felt.grain;
        const FloatBatch& soil = felt.soil;
        const FloatBatch& heights = patch.share;
        const ClimateSettings own = c;
        LandColors painted = land;
        for (std::size_t i = 0; !keeps_ground && i < count; ++i)
            painted.colors.set(
                i, desert_color(own, soil[i] + 0.5F * grain[i] + 2 * (heights[i] - 0.1F)).rgb);
        painted.biomes.fill(static_cast<int>(Biome::desert));
        const std::array plant_colors{c.grassland, c.forest, c.rainforest, c.taiga, c.tundra};
        for (std::size_t layer = 0; layer < plant_covers.size(); ++layer) {
            for (std::size_t i = 0; i < count; ++i)
                painted.cover(i, plant_colors[layer].rgb, plant_covers[layer],
                              felt.covers[layer][i]);
        }
        const auto rock_slope = static_cast<float>(c.rock_slope);
        FloatBatch steep;
        for (std::size_t i = 0; i < count; ++i)
            steep[i] = ramp(0.6F * rock_slope, 1.4F * rock_slope, patch.slope[i]);
        if (const auto beach = static_cast<float>(c.beach_height); has_sea_ && beach > 0) {
            for (std::size_t i = 0; i < count; ++i)
                painted.cover(i, own.beach.rgb, Biome::beach,
                              (1 - ramp(0.3F * beach, beach * (1.5F + soil[i]), heights[i])) *
                                  (1 - steep[i]) * ramp(-2.0F, 8.0F, felt.warmth[i]));
        }
        for (std::size_t i = 0; i < count; ++i) {
            painted.cover(i, own.rock.rgb, Biome::rock, steep[i]);
            painted.colors.set(i, painted.colors[i] * (1 + 0.1F * grain[i] - 0.06F * soil[i]));
            // Snow slides off cliffs, unless it is bitterly cold.
            painted.snow[i] = 1 - ramp(-9.5F, -6.5F, felt.warmth[i] + 7 * steep[i]);
            painted.cover(i, own.ice.rgb * (0.97F + 0.025F * grain[i]), Biome::ice,
                          painted.snow[i]);
        }
        land = painted;
    });
    for (std::size_t i = 0; i < patch.size(); ++i) {
        Material& material = patch.materials[i];
        material.color.rgb = land.colors[i];
        material.biome = static_cast<Biome>(land.biomes[i]);
        material.roughness = glm::mix(material.roughness, 0.6F, land.snow[i]);
    }
}

void Climate::freeze(Material& material, float warmth, float grain) const {
    // The edge of the pack is thin and blue.
    const float frozen = 1 - ramp(-11.0F, -9.8F, warmth);
    const Vec3f thinness =
        glm::mix(Vec3f(0.95F), Vec3f(0.74F, 0.83F, 0.9F), ramp(-19.0F, -9.0F, warmth + 5 * grain));
    cover(material, {settings_.ice.rgb * thinness}, Biome::sea_ice, frozen);
    material.roughness = glm::mix(material.roughness, 0.6F, frozen);
    material.frozen = frozen;
}

void Climate::freeze_sea(Patch& patch) const {
    if (const auto& climate = shape_.climate()) {
        // Only the ice that outlasts the summer.
        const FloatBatch grain = grain_(patch.points);
        const auto places = places_of(patch.points);
        for (std::size_t i = 0; i < patch.size(); ++i)
            freeze(patch.materials[i],
                   climate->summary_at(places[i], 0).warmest - 9 + 1.5F * grain[i], grain[i]);
        return;
    }
    const auto may_freeze = [&](const FloatBatch& wander) {
        return vectorized([&] {
            int cold = 0;
            for (std::size_t i = 0; i < patch.size(); ++i)
                cold += sea_level_temperature(patch.points.z[i], wander[i], -2.5F) < -9 ? 1 : 0;
            return cold > 0;
        });
    };
    // Three octaves never reach this far.
    FloatBatch wander;
    wander.fill(-1.6F);
    if (!may_freeze(wander)) return;
    wander = wander_(patch.points);
    if (!may_freeze(wander)) return;
    const FloatBatch grain = grain_(patch.points);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        // The shallows freeze first.
        const float warmth = sea_level_temperature(patch.points.z[i], wander[i], grain[i]) +
                             4 * ramp(0.0F, 0.5F, patch.share[i]);
        freeze(patch.materials[i], warmth, grain[i]);
    }
}

}  // namespace nebula
