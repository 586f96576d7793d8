#include "bake/models/asset.h"

#include <utility>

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

AssetMesh with_used_vertices(AssetMesh mesh) {
    std::vector<std::uint32_t> places(mesh.positions.size(), UINT32_MAX);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& corner : mesh.triangles) {
        if (places[corner] == UINT32_MAX)
            places[corner] = static_cast<std::uint32_t>(add_to(used, corner));
        corner = places[corner];
    }
    const auto keep = [&](auto&... lists) {
        const auto pick = [&](auto& list) {
            const auto all = std::exchange(list, {});
            for (std::size_t i = 0; i < used.size() && !all.empty(); ++i)
                list.push_back(all[used[i]]);
        };
        (pick(lists), ...);
    };
    keep(mesh.positions, mesh.normals, mesh.tangents, mesh.coordinates, mesh.second_coordinates,
         mesh.colors);
    return mesh;
}

void merge_into(AssetMesh& all, const AssetMesh& one, const Placement& placement) {
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const std::uint32_t corner : one.triangles) all.triangles.push_back(first + corner);
    for (const Vec3f& position : one.positions) all.positions.emplace_back(placement(position));
    for (const Vec3f& normal : one.normals)
        all.normals.emplace_back(placement.rotation * Vec3(normal));
    all.coordinates.insert(all.coordinates.end(), one.coordinates.begin(), one.coordinates.end());
}

}  // namespace nebula
