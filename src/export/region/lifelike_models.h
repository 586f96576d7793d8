#pragma once

#include <array>

#include "export/model/asset.h"
#include "population/scatter/lifelike_mesh.h"

namespace nebula {

inline constexpr std::size_t prop_level_count = 3;

/// A prop's meshes, with no names or materials.
struct PropShape {
    std::array<AssetMesh, prop_level_count> levels;  ///< The finest first.
    std::optional<AssetMesh> collider;
};

/// A scattered plant or stone for standard materials. Its second level has about a quarter of the
/// triangles. Its third is two crossed pictures of it, or for a stone a few flat sides.
struct LifelikeModels {
    /// `size` is in meters, and `color` is that of its leaves or its stone.
    LifelikeModels(ScatterModel model, double size, const Color& color);

    std::array<PropShape, lifelike_shapes> shapes;
    Image texture;  ///< It repeats. A plant's has an alpha.
};

}  // namespace nebula
