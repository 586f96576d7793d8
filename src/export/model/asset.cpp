#include "export/model/asset.h"

#include "bake/mesh/surface_mesh.h"

namespace nebula {

Placement Asset::world_placement(std::size_t node) const {
    const Placement& own = nodes[node].placement;
    if (!nodes[node].parent) return own;
    const Placement above = world_placement(*nodes[node].parent);
    return {above(own.position), above.rotation * own.rotation, above.scale * own.scale};
}

MeshPoints points_of(const AssetMesh& mesh) {
    MeshPoints points{.triangles = mesh.triangles};
    if (!mesh.closed) {
        points.positions = mesh.positions;
        return points;
    }
    const std::vector<std::uint32_t> numbers = weld(mesh.positions);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] == points.positions.size()) points.positions.push_back(mesh.positions[i]);
    }
    for (std::uint32_t& corner : points.triangles) corner = numbers[corner];
    return points;
}

}  // namespace nebula
