#pragma once

#include <array>
#include <string_view>

#include "bake/textures/surface_grid.h"

namespace nebula {

/// Half as high as wide, with north up and longitude -180 at the left.
SurfaceGrid::Layout equirectangular_layout(std::size_t width);

/// A square that touches the planet at its center, with north up.
struct Region {
    Vec3 center{1, 0, 0};
    double side = 1;  ///< In radii.

    /// Its corners are then still on the planet.
    static constexpr double longest_side = 1.4;
};

/// As seen from straight above.
SurfaceGrid::Layout region_layout(const Region& region, std::size_t size);

/// In the order of OpenGL, Direct3D and game engines, on the axes of exported models: +Y is north.
inline constexpr std::array<std::string_view, 6> cube_face_names{"px", "nx", "py",
                                                                 "ny", "pz", "nz"};

SurfaceGrid::Layout cube_face_layout(std::size_t face, std::size_t size);

}  // namespace nebula
