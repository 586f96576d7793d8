#pragma once

#include <vector>

#include "bake/mesh/cube_sphere.h"

namespace nebula::bench {

/// The 393,216 vertices of a cube sphere of resolution 256.
inline std::vector<Vec3f> sphere_points() {
    std::vector<Vec3f> points;
    for (std::size_t face = 0; face < face_count; ++face) {
        for (int row = 0; row < 256; ++row) {
            for (int column = 0; column < 256; ++column) {
                points.push_back(face_direction(face, Vec2(column, row) / 127.5 - 1.0));
            }
        }
    }
    return points;
}

}  // namespace nebula::bench
