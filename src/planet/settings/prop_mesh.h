#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

namespace nebula {

struct PropVertex {
    Vec3f position{0};
    Vec3f normal{0, 0, 1};
    Vec2f normal_uv{0};  ///< For its swatch's normal map, with v running up.
    Vec2f detail_uv{0};
    float shade = 1;  ///< Multiplies its color.
    std::uint32_t swatch = 0;
    std::optional<Color> color;  ///< Its file's own, in place of the swatch.
};

/// A model that stands on its origin with +Z up. The larger of its height and its width around the
/// Z axis is 1. Three vertices make a triangle, counterclockwise from outside.
struct PropMesh {
    std::string name;
    std::vector<PropVertex> vertices;
    std::vector<std::string> notices;  ///< What could not be taken from its file.
};

/// Of the parts that have their own colors.
inline constexpr float own_color_smoothness = 0.15F;

}  // namespace nebula
