#pragma once

#include "streaming/piece.h"

namespace nebula {

/// Along a patch's edge.
inline constexpr std::size_t patch_cells = 32;

struct GroundRecipe {
    double radius = 1;      ///< The body's.
    Sea sea = Sea::filled;  ///< If it is drained, the water is a mesh of its own.
    std::size_t texels = 64;
    std::uint32_t deepest_level = 0;  ///< Its vertices are on the true ground.
};

/// The longest that a patch's edge can be, in radii.
inline double patch_span(std::uint32_t level) {
    return std::ldexp(2.0, -static_cast<int>(level));
}

/// The first level whose cells are no wider, in radii, or else the deepest that this shape can
/// give.
std::uint32_t level_for_cells(const Shape& shape, double width);

/// Its skirt reaches below the edge of any neighbor that is at most one level apart.
Piece bake_ground_piece(const Planet& planet, const TileKey& key, const GroundRecipe& recipe);

}  // namespace nebula
