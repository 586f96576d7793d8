#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/color.h"
#include "noise/points.h"
#include "planet/ground/lie.h"

namespace nebula {

enum class Biome : std::uint8_t {
    land,
    sea,
    sea_ice,
    ice,
    tundra,
    taiga,
    forest,
    rainforest,
    grassland,
    desert,
    rock,
    beach,
    lava,
    lake,
    river
};

inline constexpr std::array<std::string_view, 15> biome_names{
    "land",      "sea",    "sea ice", "ice",   "tundra", "taiga", "forest", "rainforest",
    "grassland", "desert", "rock",    "beach", "lava",   "lake",  "river"};

/// What a fine ground is covered with, each from 0 to 1. What is left is soil or rock.
struct Cover {
    float trees = 0;
    float plants = 0;  ///< Grass and herbs, under the trees too.
    float sand = 0;
    float snow = 0;
    float water = 0;  ///< Of a lake or a river.
    float rock = 0;
    float town = 0;  ///< How brightly it is lit at night.

    // The climate, for what kind of plants they are.
    float cold = 0;
    float hot = 0;
    float dry = 1;
};

/// What one sees from above at one place.
struct Material {
    Color color;
    float roughness = 1;
    float occlusion = 1;  ///< The share of ambient light that gets in.
    float frozen = 0;     ///< How much of the sea here is ice.
    Color glow;
    Vec3f bump{0};  ///< Added to the normal, in the planet's frame.
    Biome biome = Biome::land;
    std::uint8_t band = 0;  ///< Which biome of latitude.
    Cover cover;
};

/// A batch of places that are all land, or all sea.
struct Patch {
    PointBatch points;
    FloatBatch ground{};
    FloatBatch share{};  ///< Of the land's height, or of the sea's depth.
    FloatBatch slope{};  ///< In degrees. This and the normals are there only where needed.
    std::array<Vec3f, batch_size> normals{};
    FloatBatch watered{};  ///< From 0 to 1 on a river's banks.
    FloatBatch cleared{};  ///< From 0 to 1 where a feature keeps plants out.
    float footprint = 0;   ///< Radians between samples; finer detail may be left out.
    std::array<Material, batch_size> materials{};
    std::array<Lie, batch_size> lies{};  ///< Only on a fine ground.

    std::size_t size() const { return points.count; }
};

inline void mix_in(Color& color, const Color& other, float share) {
    color.rgb += (other.rgb - color.rgb) * share;
}

}  // namespace nebula
