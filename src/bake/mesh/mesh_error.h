#pragma once

#include "bake/mesh/surface_mesh.h"

namespace nebula {

/// How far a mesh lies above or under the true surface.
struct MeshError {
    double largest = 0;
    double typical = 0;  ///< The root of the mean square, by area.
};

/// In radii. It tries every triangle, at some 500,000 places in all, and then climbs from the worst
/// places to their peaks. It reads only positions and triangles.
MeshError measure_error(const SurfaceMesh& mesh, const Shape& shape, Sea sea,
                        const Progress& progress = {});

}  // namespace nebula
