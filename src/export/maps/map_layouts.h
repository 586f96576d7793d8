#pragma once

#include <array>
#include <string_view>

#include "bake/textures/surface_grid.h"

namespace nebula {

/// Half as high as wide, with north up and longitude -180 at the left.
SurfaceGrid::Layout equirectangular_layout(std::size_t width);

/// In the order of OpenGL, Direct3D and game engines, on the axes of exported models: +Y is north.
inline constexpr std::array<std::string_view, 6> cube_face_names{"px", "nx", "py",
                                                                 "ny", "pz", "nz"};

SurfaceGrid::Layout cube_face_layout(std::size_t face, std::size_t size);

}  // namespace nebula
