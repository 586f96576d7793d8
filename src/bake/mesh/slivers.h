#pragma once

#include "bake/mesh/surface_mesh.h"

namespace nebula {

/// Turns edges, and drops a few vertices, until none is doubled and no triangle is flat or folded
/// over in the texture, as far as that can be done. Such a one has no tangents. `triangles` are of
/// the mesh's vertices.
void remove_slivers(const SurfaceMesh& mesh, std::vector<std::uint32_t>& triangles);

}  // namespace nebula
