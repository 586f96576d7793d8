#pragma once

#include <array>

#include "bake/models/prop_levels.h"
#include "population/scatter/lifelike_mesh.h"

namespace nebula {

/// A scattered plant or stone for standard materials. Its second level has about a quarter of the
/// triangles. Its third is two crossed pictures of it, or for a stone a few flat sides.
struct LifelikeModels {
    /// `size` is in meters, and `color` is that of its leaves or its stone.
    LifelikeModels(ScatterModel model, double size, const Color& color);

    std::array<PropShape, lifelike_shapes> shapes;
    Image texture;  ///< It repeats. A plant's has an alpha.
};

}  // namespace nebula
