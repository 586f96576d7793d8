#pragma once

#include "bake/mesh/surface_mesh.h"

namespace nebula {

/// The convex hull of some of the points: each in turn is the one that stands out farthest. They
/// must surround the origin. It has no texture coordinates.
SurfaceMesh convex_hull(std::span<const Vec3f> points, std::size_t most_triangles);

}  // namespace nebula
