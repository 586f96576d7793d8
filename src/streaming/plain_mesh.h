#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

#include "core/math/vec.h"

namespace nebula {

/// Its first row is where v is 0.
struct PlainTexture {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<glm::u8vec4> texels;
};

/// Geometry as any engine takes it. Triangles are counterclockwise from outside.
struct PlainMesh {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec3f> colors;  ///< sRGB.
    std::vector<Vec2f> coordinates;
    std::vector<std::uint32_t> triangles;

    /// Returns its number.
    std::uint32_t add(const Vec3f& position, const Vec3f& normal, const Vec3f& color,
                      const Vec2f& uv) {
        positions.push_back(position);
        normals.push_back(normal);
        colors.push_back(color);
        coordinates.push_back(uv);
        return static_cast<std::uint32_t>(positions.size() - 1);
    }
};

}  // namespace nebula
