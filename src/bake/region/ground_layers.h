#pragma once

#include <array>
#include <string_view>

#include "core/image.h"
#include "planet/paint/detail_texture.h"

namespace nebula {

/// The materials of a region's ground, as an engine's terrain blends them.
enum class GroundLayer : std::uint8_t { grass, litter, soil, rock, sand, snow };

struct LayerLook {
    std::string_view name;
    TextureKind texture;
    double meters;  ///< After which the texture repeats.
    float bumpiness;
    float roughness;
};

inline constexpr std::size_t layer_count = 6;
inline constexpr std::array<LayerLook, layer_count> layer_looks{
    {{"grass", TextureKind::grass, 4, 1.6F, 0.95F},
     {"litter", TextureKind::grass, 5, 1.8F, 0.95F},
     {"soil", TextureKind::regolith, 5, 1.3F, 0.95F},
     {"rock", TextureKind::rock, 9, 1, 0.9F},
     {"sand", TextureKind::sand, 2, 1.4F, 0.9F},
     {"snow", TextureKind::snow, 5, 1, 0.6F}}};

/// The ripples of water.
inline constexpr LayerLook water_look{"water", TextureKind::snow, 14, 0.9F, 0.14F};

/// These tile. The color's mean is the given one, and the normals' green points up.
Image layer_color(const LayerLook& look, const Color& mean);
Image layer_normals(const LayerLook& look);

}  // namespace nebula
