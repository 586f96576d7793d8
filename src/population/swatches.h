#pragma once

#include <glm/vec4.hpp>

#include "planet/settings/population_settings.h"

namespace nebula {

/// All of a planet's swatches as two small textures. Each has a row for every name of the first
/// set, and then the same for the second.
struct SwatchTables {
    std::size_t names = 0;
    std::size_t color_width = 0;
    std::size_t value_width = 0;
    std::vector<glm::u8vec4> colors;  ///< sRGB.

    /// Smoothness, emission, metalness, and 255 for what glows only at night.
    std::vector<glm::u8vec4> values;

    /// For each row, its normal map and its detail map, where it has them.
    std::vector<std::array<std::shared_ptr<const Bitmap>, 2>> maps;

    std::size_t row(std::uint32_t swatch, SwatchSet set) const {
        return swatch + names * static_cast<std::size_t>(set);
    }
};

SwatchTables bake_swatches(const PopulationSettings& population);

/// How far across the two textures an instance's columns are, from 0 up to 1.
Vec2f swatch_columns(std::uint32_t prop_id);

}  // namespace nebula
