#include "bake/models/prop_levels.h"

#include <algorithm>
#include <cfloat>

#include <meshoptimizer.h>

#include "bake/mesh/convex_hull.h"

namespace nebula {

AssetMesh with_fewer_triangles(AssetMesh mesh, std::size_t triangles) {
    std::vector<std::uint32_t> kept(mesh.triangles.size());
    kept.resize(meshopt_simplifySloppy(kept.data(), mesh.triangles.data(), kept.size(),
                                       &mesh.positions.front().x, mesh.positions.size(),
                                       sizeof(Vec3f), std::min(3 * triangles, kept.size()), FLT_MAX,
                                       nullptr));
    if (!kept.empty()) mesh.triangles = std::move(kept);
    return with_used_vertices(std::move(mesh));
}

PropShape shape_of_placed(const AssetMesh& mesh) {
    const std::size_t triangles = mesh.triangles.size() / 3;
    PropShape shape{{mesh, with_fewer_triangles(mesh, std::max<std::size_t>(triangles / 3, 60))},
                    box_collider(mesh, 0.2F, 1)};
    // From the second, which stays where nothing would be left of a thin tower.
    shape.levels[2] =
        with_fewer_triangles(shape.levels[1], std::max<std::size_t>(triangles / 10, 24));
    return shape;
}

AssetMesh hull_collider(const AssetMesh& mesh, std::size_t triangles) {
    Vec3f middle(0);
    for (const Vec3f& position : mesh.positions)
        middle += position / static_cast<float>(mesh.positions.size());
    std::vector<Vec3f> around = mesh.positions;
    for (Vec3f& position : around) position -= middle;
    const SurfaceMesh hull = convex_hull(around, triangles);
    MeshPoints points =
        points_of({.triangles = hull.triangles, .positions = hull.positions, .closed = true});
    for (Vec3f& position : points.positions) position += middle;
    return {.triangles = std::move(points.triangles), .positions = std::move(points.positions)};
}

AssetMesh box_collider(const AssetMesh& mesh, float foot, float top) {
    const auto [lowest, highest] =
        std::ranges::minmax(mesh.positions, {}, [](const Vec3f& p) { return p.y; });
    Vec3f low = lowest;
    Vec3f high = lowest;
    for (const Vec3f& position : mesh.positions) {
        if (position.y > std::lerp(lowest.y, highest.y, foot)) continue;
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    high.y = std::lerp(lowest.y, highest.y, top);
    // A flat one would be refused by engines.
    high = glm::max(high, low + 0.01F * length(high - low) + 1e-6F);
    AssetMesh box{.triangles = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (int corner = 0; corner < 8; ++corner)
        box.positions.push_back(
            glm::mix(low, high, Vec3f(glm::ivec3(corner, corner / 2, corner / 4) % 2)));
    return box;
}

}  // namespace nebula
