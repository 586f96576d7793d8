#include "export/fbx_arrays.h"

#include "core/color.h"
#include "core/parallel.h"

namespace nebula {
namespace {

using Array = FbxStream::Array;

template <class Vector>
Array flattened(const std::vector<Vector>& vectors) {
    if (vectors.empty()) return {};
    const float* first = &vectors.front().x;
    return Array(
        std::vector<double>(first, first + vectors.size() * sizeof(Vector) / sizeof(float)));
}

Array with_v_upward(std::vector<Vec2f> coordinates) {
    for (Vec2f& uv : coordinates) uv.y = 1 - uv.y;
    return flattened(coordinates);
}

Array binormals_of(const AssetMesh& mesh) {
    std::vector<Vec3f> binormals(mesh.tangents.size());
    for (std::size_t i = 0; i < binormals.size(); ++i)
        binormals[i] = cross(mesh.normals[i], mesh.tangents[i]);
    return flattened(binormals);
}

Array colors_of(const AssetMesh& mesh) {
    std::vector<glm::vec4> colors(mesh.colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = {from_linear(mesh.colors[i]).rgb, 1};
    return flattened(colors);
}

void add_points(const AssetMesh& mesh, FbxArrays& arrays) {
    const MeshPoints points = points_of(mesh);
    std::vector<std::int32_t> polygons(points.triangles.begin(), points.triangles.end());
    // A polygon's last corner has its bits flipped.
    for (std::size_t i = 2; i < polygons.size(); i += 3) polygons[i] = ~polygons[i];
    arrays.points = flattened(points.positions);
    arrays.polygons = Array(polygons);
    arrays.smoothing = Array(std::vector<std::int32_t>(polygons.size() / 3, 1));
}

}  // namespace

FbxArrays fbx_arrays(const AssetMesh& mesh) {
    FbxArrays arrays;
    const std::vector<std::function<void()>> jobs{
        [&] { add_points(mesh, arrays); },
        [&] {
            arrays.corners =
                Array(std::vector<std::int32_t>(mesh.triangles.begin(), mesh.triangles.end()));
        },
        [&] { arrays.colors = colors_of(mesh); },
        [&] { arrays.second_coordinates = with_v_upward(mesh.second_coordinates); },
        [&] { arrays.normals = flattened(mesh.normals); },
        [&] { arrays.binormals = binormals_of(mesh); },
        [&] { arrays.tangents = flattened(mesh.tangents); },
        [&] { arrays.coordinates = with_v_upward(mesh.coordinates); }};
    parallel_for(jobs.size(), 1, [&](std::size_t job, std::size_t /*end*/) { jobs[job](); });
    return arrays;
}

}  // namespace nebula
