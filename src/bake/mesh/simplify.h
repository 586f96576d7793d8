#pragma once

#include "bake/mesh/surface_mesh.h"

namespace nebula {

/// Some of a mesh's vertices, kept where the ground bends most, and still watertight. Nothing if
/// it cannot be brought down to so few triangles.
std::optional<SurfaceMesh> simplified(const SurfaceMesh& mesh, std::size_t triangles,
                                      const Progress& progress = {});

}  // namespace nebula
