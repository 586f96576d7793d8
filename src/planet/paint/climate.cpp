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
        const bool has_sea = has_sea_;
        for (std::size_t i = 0; i < count; ++i) {
            // Coasts are wetter than the uplands behind them.
            const float coast = 0.1F - 0.16F * ramp(0.0F, 0.14F, shares[i]);
            const float wet =
                static_cast<float>(1.6 * c.moisture - 0.3 +
                                   0.42 * c.belts * belt_wetness(points.z[i] + 0.08F * wander[i])) +
                0.3F * rain[i] + 0.3F * ragged * grain[i] + (has_sea ? coast : 0) +
                0.4F * watered[i];
            const float wooded = ramp(0.44F, 0.6F, wet);
            covers[0][i] = ramp(0.2F, 0.45F, wet);
            covers[1][i] = wooded;
            covers[2][i] = wooded * ramp(17.0F, 25.0F, warmth[i]);
            covers[3][i] = ramp(0.3F, 0.55F, wet) * (1 - ramp(4.0F, 11.0F, warmth[i]));
            covers[4][i] = 1 - ramp(-4.0F, 4.0F, warmth[i]);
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
    const auto& [grain, soil, warmths, covers] = felt;
    const std::array plant_colors{c.grassland, c.forest, c.rainforest, c.taiga, c.tundra};
    const auto rock_slope = static_cast<float>(c.rock_slope);
    const auto beach = static_cast<float>(c.beach_height);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const float height = patch.share[i];
        const float warmth = warmths[i];
        Material& material = patch.materials[i];
        if (!keeps_ground)
            material.color = desert_color(c, soil[i] + 0.5F * grain[i] + 2 * (height - 0.1F));
        material.biome = Biome::desert;
        for (std::size_t layer = 0; layer < plant_covers.size(); ++layer)
            cover(material, plant_colors[layer], plant_covers[layer], covers[layer][i]);
        const float steep = ramp(0.6F * rock_slope, 1.4F * rock_slope, patch.slope[i]);
        if (has_sea_ && beach > 0) {
            cover(material, c.beach, Biome::beach,
                  (1 - ramp(0.3F * beach, beach * (1.5F + soil[i]), height)) * (1 - steep) *
                      ramp(-2.0F, 8.0F, warmth));
        }
        cover(material, c.rock, Biome::rock, steep);
        material.color.rgb *= 1 + 0.1F * grain[i] - 0.06F * soil[i];
        // Snow slides off cliffs, unless it is bitterly cold.
        const float snow = 1 - ramp(-9.5F, -6.5F, warmth + 7 * steep);
        cover(material, {c.ice.rgb * (0.97F + 0.025F * grain[i])}, Biome::ice, snow);
        material.roughness = glm::mix(material.roughness, 0.6F, snow);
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
    const FloatBatch wander = wander_(patch.points);
    bool cold = false;
    for (std::size_t i = 0; i < patch.size(); ++i)
        cold = cold || sea_level_temperature(patch.points.z[i], wander[i], -2.5F) < -9;
    if (!cold) return;
    const FloatBatch grain = grain_(patch.points);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        // The shallows freeze first.
        const float warmth = sea_level_temperature(patch.points.z[i], wander[i], grain[i]) +
                             4 * ramp(0.0F, 0.5F, patch.share[i]);
        freeze(patch.materials[i], warmth, grain[i]);
    }
}

}  // namespace nebula
