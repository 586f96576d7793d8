#pragma once

#include "bake/mesh/surface_mesh.h"
#include "core/image.h"

/// Atlases of a planet; see cube_sphere.h for the layout. `tile_size` is the pixels along a face's
/// edge, gutters included.
namespace nebula {

inline constexpr std::size_t min_tile_size = 16;
inline constexpr std::size_t max_tile_size = 4096;

/// What is seen from above, so the sea and not its floor.
struct PlanetTextures {
    Image color;      ///< sRGB.
    Image normal;     ///< In the tangent space of the mesh that it was baked against, green up.
    Image roughness;  ///< As glTF packs it: occlusion in red, roughness in green, no metal in blue.
    std::optional<Image> glow;  ///< sRGB, for stars and lava.
};

/// The normal map holds the relief that the mesh is too coarse for, so shading is the same on any
/// mesh.
PlanetTextures bake_textures(const Planet& planet, const SurfaceMesh& mesh,
                             const std::vector<Vec3f>& tangents, std::size_t tile_size,
                             const Progress& progress = {});

/// In one color, with their opacity as alpha. The planet must have clouds.
Image bake_clouds(const Planet& planet, std::size_t tile_size, const Progress& progress = {});

}  // namespace nebula
