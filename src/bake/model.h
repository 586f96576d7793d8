#pragma once

#include "bake/mesh.h"
#include "core/image.h"

namespace nebula {

inline constexpr std::size_t min_tile_size = 16;
inline constexpr std::size_t max_tile_size = 4096;

/// Atlases of a planet's surface; see cube_sphere.h for the layout.
struct PlanetTextures {
    Image color;      ///< sRGB.
    Image normal;     ///< In the tangent space of the mesh that it was baked against, green up.
    Image roughness;  ///< As glTF packs it: occlusion in red, roughness in green, no metal in blue.
    std::optional<Image> glow;  ///< sRGB, for stars and lava.
};

/// A mesh with everything that drawing it takes.
struct PlanetModel {
    PlanetMesh mesh;
    std::vector<Vec3f> tangents;
    std::vector<Vec2f> texture_coordinates;
    std::vector<std::uint32_t> triangles;
    PlanetTextures textures;
};

/// The normal map holds the relief that the mesh is too coarse for, so shading is the same at any
/// resolution. `tile_size` is the pixels along a face's edge, gutters included.
PlanetModel bake_model(const Planet& planet, std::size_t resolution, std::size_t tile_size,
                       const Progress& progress = {});

}  // namespace nebula
