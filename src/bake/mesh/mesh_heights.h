#pragma once

#include <span>
#include <vector>

#include "planet/shape/shape.h"

namespace nebula {

/// The heights of the surface in these directions as a mesh of this resolution has it: on its flat
/// triangles, which cut through hills and over hollows.
std::vector<float> mesh_heights(const Shape& shape, std::size_t resolution,
                                std::span<const Vec3f> directions);

}  // namespace nebula
