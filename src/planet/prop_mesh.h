#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/vec.h"

namespace nebula {

struct PropVertex {
    Vec3f position{0};
    Vec3f normal{0, 0, 1};
    Vec2f normal_uv{0};  ///< For its swatch's normal map, with v running up.
    Vec2f detail_uv{0};
    float shade = 1;  ///< Multiplies its color.
    std::uint32_t swatch = 0;
};

/// A model that stands on its origin with +Z up. The larger of its height and its width around the
/// Z axis is 1. Three vertices make a triangle, counterclockwise from outside.
struct PropMesh {
    std::string name;
    std::vector<PropVertex> vertices;
};

}  // namespace nebula
