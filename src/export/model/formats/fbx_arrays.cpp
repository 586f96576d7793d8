#include "export/model/formats/fbx_arrays.h"

#include "core/color.h"

namespace nebula {
namespace {

template <class Vector>
std::vector<double> flattened(const std::vector<Vector>& vectors) {
    if (vectors.empty()) return {};
    const float* first = &vectors.front().x;
    return {first, first + vectors.size() * sizeof(Vector) / sizeof(float)};
}

std::vector<double> with_v_upward(std::vector<Vec2f> coordinates) {
    for (Vec2f& uv : coordinates) uv.y = 1 - uv.y;
    return flattened(coordinates);
}

std::vector<double> binormals_of(const AssetMesh& mesh) {
    std::vector<Vec3f> binormals(mesh.tangents.size());
    for (std::size_t i = 0; i < binormals.size(); ++i)
        binormals[i] = cross(mesh.normals[i], mesh.tangents[i]);
    return flattened(binormals);
}

std::vector<double> colors_of(const AssetMesh& mesh) {
    std::vector<glm::vec4> colors(mesh.colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = {from_linear(mesh.colors[i]).rgb, 1};
    return flattened(colors);
}

}  // namespace

FbxArrays fbx_arrays(const AssetMesh& mesh, const Progress& progress) {
    std::size_t made = 0;
    const auto array = [&](const auto& values) {
        return FbxStream::Array(values, progress.item(made++, 10));
    };
    const MeshPoints points = points_of(mesh);
    FbxArrays arrays;
    arrays.points = array(flattened(points.positions));
    std::vector<std::int32_t> polygons(points.triangles.begin(), points.triangles.end());
    // A polygon's last corner has its bits flipped.
    for (std::size_t i = 2; i < polygons.size(); i += 3) polygons[i] = ~polygons[i];
    arrays.polygons = array(polygons);
    arrays.smoothing = array(std::vector<std::int32_t>(polygons.size() / 3, 1));
    arrays.corners = array(std::vector<std::int32_t>(mesh.triangles.begin(), mesh.triangles.end()));
    arrays.colors = array(colors_of(mesh));
    arrays.coordinates = array(with_v_upward(mesh.coordinates));
    arrays.second_coordinates = array(with_v_upward(mesh.second_coordinates));
    arrays.normals = array(flattened(mesh.normals));
    arrays.binormals = array(binormals_of(mesh));
    arrays.tangents = array(flattened(mesh.tangents));
    return arrays;
}

}  // namespace nebula
