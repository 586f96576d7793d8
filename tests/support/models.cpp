#include "support/models.h"

#include <cstring>

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

namespace nebula::test {
namespace {

void collect(const aiScene& scene, const aiNode& node, std::map<std::string, ReadMesh>& found) {
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        collect(scene, *child, found);
    if (node.mNumMeshes == 0) return;
    const aiMesh& mesh = *scene.mMeshes[node.mMeshes[0]];
    ReadMesh& read = found[node.mName.C_Str()];
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        const auto copy = [&](const aiVector3D* from, auto& to) {
            if (from != nullptr) to.emplace_back(Vec3f(from[i].x, from[i].y, from[i].z));
        };
        copy(mesh.mVertices, read.positions);

        copy(mesh.mTextureCoords[0], read.coordinates);
        copy(mesh.mTextureCoords[1], read.second_coordinates);
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        read.triangles.insert(read.triangles.end(), face.mIndices,
                              face.mIndices + face.mNumIndices);
}

}  // namespace

double ground_under(const Planet& planet, const Vec3& point) {
    const Vec3f direction(normalize(point));
    float height = 0;
    planet.shape().ground({&direction, 1}, {&height, 1});
    return planet.settings().radius * (1.0 + height);
}

Vec3 true_normal(const Planet& planet, const Vec3& point) {
    const Vec3 up = normalize(point);
    const Vec3 east = normalize(cross(Vec3(0.3, 0.4, 0.9), up));
    const Vec3 north = cross(up, east);
    const auto at = [&](const Vec3& step) {
        return normalize(up + step * 2e-3) * ground_under(planet, up + step * 2e-3);
    };
    return normalize(cross(at(east) - at(-east), at(north) - at(-north)));
}

double degrees_between(const Vec3& a, const Vec3& b) {
    return std::atan2(length(cross(a, b)), dot(a, b)) / degree;
}

Json exported(const Workspace& folder, const std::string& arguments) {
    return Json::parse(folder.must_run("nebula export --json " + arguments));
}

Json in_blender(const Workspace& folder, const std::string& model, const Json& questions) {
    folder.write("asked.json", questions.dump());
    // Blender finds its Python through the path, so keep other installations off it.
    folder.must_run(
        "PATH=/usr/bin:/bin blender -b --factory-startup --python-exit-code 1 "
        "-P \"$SOURCE/tests/importers/blender_probe.py\" -- " +
        model + " asked.json answers.json");
    return Json::parse(folder.read("answers.json"));
}

Json listed(const Vec3& v) {
    return {v.x, v.y, v.z};
}

Color texel_at(const Bitmap& texture, const Vec2f& uv) {
    const glm::uvec2 at(Vec2f(uv.x, 1 - uv.y) * Vec2f(texture.width, texture.height));
    return {{texture.at(at.x, at.y, 0), texture.at(at.x, at.y, 1), texture.at(at.x, at.y, 2)}};
}

void expect_valid_gltf(const Workspace& folder, const std::string& model) {
    const Json issues =
        Json::parse(folder.must_run("node \"$SOURCE/tests/importers/validate.mjs\" " + model));
    EXPECT_EQ(issues["numErrors"], 0) << model << issues;
    EXPECT_EQ(issues["numWarnings"], 0) << model << issues;
}

Json gltf_of(const Workspace& folder, const std::string& model) {
    const std::string bytes = folder.read(model);
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes.at(12), sizeof size);
    return Json::parse(bytes.substr(20, size));
}

bool ReadMesh::is_watertight() const {
    std::map<std::array<float, 3>, std::size_t> points;
    const auto point = [&](std::size_t corner) {
        const Vec3f& p = positions[triangles[corner]];
        return points.emplace(std::array{p.x, p.y, p.z}, points.size()).first->second;
    };
    std::map<std::pair<std::size_t, std::size_t>, int> edges;
    for (std::size_t i = 0; i < triangles.size(); ++i)
        ++edges[{point(i), point(i % 3 == 2 ? i - 2 : i + 1)}];
    return !edges.empty() && std::ranges::all_of(edges, [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    });
}

std::map<std::string, ReadMesh> meshes_in(const Workspace& folder, const std::string& model) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(folder.path(model).string(), 0);
    if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
    std::map<std::string, ReadMesh> found;
    collect(*scene, *scene->mRootNode, found);
    return found;
}

}  // namespace nebula::test
