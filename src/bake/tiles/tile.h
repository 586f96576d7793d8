#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include "bake/mesh/cube_sphere.h"
#include "planet/planet.h"

/// The pieces that the renderer draws a planet with: a quadtree on each face of the cube.
namespace nebula {

struct TileKey {
    std::uint32_t face = 0;
    std::uint32_t level = 0;
    std::uint32_t column = 0;
    std::uint32_t row = 0;

    auto operator<=>(const TileKey&) const = default;

    /// Quarters count from the lower left, rightward and then upward.
    TileKey child(std::uint32_t quarter) const {
        return {face, level + 1, 2 * column + quarter % 2, 2 * row + quarter / 2};
    }

    Vec3 middle() const { return exact_face_direction(face, on_face(Vec2(0.5))); }

    /// On the face, from -1 to 1, of a place on the tile, from 0 to 1.
    Vec2 on_face(const Vec2& place) const {
        return (Vec2(column, row) + place) * std::ldexp(2.0, -static_cast<int>(level)) - 1.0;
    }
};

struct TileRecipe {
    std::size_t cells = 32;                 ///< Along a tile's edge; a multiple of 4.
    std::optional<std::size_t> resolution;  ///< A fixed mesh, of which each tile has its part.
    bool flat = false;                      ///< One color to a triangle. It needs a resolution.

    bool operator==(const TileRecipe&) const = default;

    /// Above this level the fixed mesh is finer than a tile's texels, and a grid stands in for it.
    std::uint32_t first_fixed_level() const;
    bool is_fixed(const TileKey& key) const {
        return resolution && key.level >= first_fixed_level();
    }
};

inline constexpr std::size_t tile_texels = 128;
inline constexpr std::size_t tile_gutter = 2;  ///< Of those, on each side.

/// On a fine ground its texels are a hand wide. On any other, finer directions would be too coarse
/// in single precision to give slopes.
std::uint32_t deepest_tile_level(const Shape& shape);

struct TileVertex {
    Vec3f direction{0};
    float height = 0;
    Vec2f place{0};  ///< On the tile, from 0 to 1; for a flat triangle, of its middle.
    Vec2f cell{0};   ///< On the mesh's grid.
    /// Of the parent tile's mesh here. For a flat triangle, of its highest corner.
    float coarse_height = 0;
    float skirt = 0;  ///< 1 on the hem of the walls that hide gaps between tiles.
    Vec3f aside{0};   ///< The direction less that of the tile's middle, which keeps its digits.
};

struct IndexRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct TileMesh {
    std::vector<TileVertex> vertices;
    std::vector<std::uint32_t> triangles;

    /// A fixed mesh has only `whole`, which reaches past the tile unless it is flat.
    struct Parts {
        IndexRange whole;  ///< With its skirt.
        std::array<IndexRange, 4> quarters;
        std::array<IndexRange, 4> quarter_skirts;
    };
    Parts parts;

    /// For a fixed mesh, which may lie far from the true ground: as in TileMaps.
    std::optional<std::array<Vec2f, 4>> heights;
};

/// Rows run upward.
struct TileMaps {
    std::size_t size = 0;
    float datum = 0;                 ///< Heights count from here: the sea level, if there is one.
    float unit = 1;                  ///< Of the relief's heights, in radii.
    std::vector<glm::u8vec4> color;  ///< sRGB, and roughness. Under water it is the floor's.
    std::vector<glm::u8vec4> glow;   ///< sRGB. Empty for a planet that has none.
    std::vector<glm::u8vec4> cover;  ///< Trees, plants, sand and snow. Only a fine ground has it.

    /// The normal's lean along the face's right and up, the height, and how frozen the sea is. On a
    /// fine ground the last is negative for the share of lake or river.
    std::vector<glm::vec4> relief;

    /// The lowest and highest surface in each quarter.
    std::array<Vec2f, 4> heights;
};

/// What a planet's tiles have a glow for. The shaders know these by their numbers.
enum class TileGlow { none, lava, towns };
TileGlow tile_glow(const Planet& planet);

TileMesh bake_tile_mesh(const Shape& shape, const TileKey& key, const TileRecipe& recipe);
TileMaps bake_tile_maps(const Planet& planet, const TileKey& key, std::size_t texels = tile_texels);

}  // namespace nebula
