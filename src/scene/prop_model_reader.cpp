#include "scene/prop_model_reader.h"

#include <algorithm>
#include <optional>
#include <span>

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>
#include <glm/common.hpp>

#include "core/errors.h"
#include "core/files.h"
#include "core/text.h"
#include "population/mesh_builder.h"

namespace nebula {
namespace {

/// The longest that is a word of the name: "Roof.001" and "M_OakLeaves" have one, "waterproof"
/// none.
std::optional<std::uint32_t> swatch_named_in(const std::string& material,
                                             const std::vector<std::string>& swatches) {
    const std::string small = ascii_lowercase(material);
    const auto is_letter = [&](std::size_t i) {
        return i < small.size() && small[i] >= 'a' && small[i] <= 'z';
    };
    const auto is_break = [&](std::size_t i) {
        return i == 0 || !is_letter(i - 1) || !is_letter(i) ||
               (material[i] != small[i] && material[i - 1] == small[i - 1]);
    };
    std::optional<std::uint32_t> best;
    for (std::uint32_t swatch = 0; swatch < swatches.size(); ++swatch) {
        const std::string& name = swatches[swatch];
        for (std::size_t at = small.find(name); at != small.npos; at = small.find(name, at + 1)) {
            const std::size_t end = at + name.size();
            const bool whole =
                is_break(at) && (is_break(end) || (small[end] == 's' && is_break(end + 1)));
            if (whole && (!best || name.size() > swatches[*best].size())) best = swatch;
        }
    }
    return best;
}

std::uint32_t uv_row(const aiMesh& part, unsigned vertex) {
    const float down = 1 - part.mTextureCoords[0][vertex].y;
    return down >= 0 && down <= 1 ? std::min(static_cast<std::uint32_t>(down * 8), 7U) : 8;
}

bool names_swatches_by_uv(const aiMesh& part) {
    return part.HasTextureCoords(0) &&
           std::ranges::all_of(std::span(part.mFaces, part.mNumFaces), [&](const aiFace& face) {
               return std::ranges::all_of(
                   std::span(face.mIndices, face.mNumIndices), [&](unsigned vertex) {
                       return uv_row(part, vertex) < 8 &&
                              uv_row(part, vertex) == uv_row(part, face.mIndices[0]);
                   });
           });
}

/// These formats have +Y up and +Z in front.
Vec3f upright(const aiVector3D& v) {
    return {v.x, -v.z, v.y};
}

/// UV sets that the part lacks are left as NaN.
void add_part(const aiMesh& part, std::optional<std::uint32_t> swatch, PropMesh& mesh) {
    const auto uv = [&](unsigned set, unsigned vertex) {
        return part.HasTextureCoords(set)
                   ? Vec2f(part.mTextureCoords[set][vertex].x, part.mTextureCoords[set][vertex].y)
                   : Vec2f(NAN);
    };
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        const std::span corners(face.mIndices, 3);
        const Vec3 first(upright(part.mVertices[corners[0]]));
        const Vec3 flat = normalize(cross(Vec3(upright(part.mVertices[corners[1]])) - first,
                                          Vec3(upright(part.mVertices[corners[2]])) - first));
        if (!is_finite(flat)) continue;
        for (const unsigned vertex : corners) {
            const Vec3 given =
                part.HasNormals() ? normalize(Vec3(upright(part.mNormals[vertex]))) : flat;
            mesh.vertices.push_back({upright(part.mVertices[vertex]),
                                     is_finite(given) ? given : flat, uv(1, vertex), uv(2, vertex),
                                     1, swatch ? *swatch : uv_row(part, vertex)});
        }
    }
}

/// An origin in the model's lowest quarter is taken to be where the ground is meant to be.
void stand_on_origin(PropMesh& mesh) {
    Vec3f low(HUGE_VALF);
    Vec3f high(-HUGE_VALF);
    for (const PropVertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    const bool under = low.x <= 0 && high.x >= 0 && low.y <= 0 && high.y >= 0;
    const Vec3f foot(under ? Vec2f(0) : Vec2f(low + high) / 2.0F,
                     low.z <= 0 && -3 * low.z <= high.z ? 0 : low.z);
    for (PropVertex& vertex : mesh.vertices) vertex.position -= foot;
}

}  // namespace

PropMesh read_model(const std::filesystem::path& path, const std::vector<std::string>& swatches,
                    std::uint32_t fallback) {
    const auto refusal = [&](const std::string& why) { return InputError({path.string()}, why); };
    const std::array formats{".obj", ".gltf", ".glb", ".fbx"};
    if (std::ranges::count(formats, ascii_lowercase(path.extension().string())) == 0)
        throw refusal(
            "this is not named as a model that can be read; export it as .obj, .gltf, .glb or "
            ".fbx");
    if (read_file(path).empty()) throw refusal("this model's file is empty; export it again");
    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                             aiProcess_PreTransformVertices);
    if (scene == nullptr)
        throw refusal(fmt::format("this model is broken ({}); export it again",
                                  trim(importer.GetErrorString())));

    PropMesh mesh{path.filename().string()};
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        auto swatch =
            swatch_named_in(scene->mMaterials[part->mMaterialIndex]->GetName().C_Str(), swatches);
        if (!swatch && !names_swatches_by_uv(*part)) swatch = fallback;
        add_part(*part, swatch, mesh);
    }
    if (mesh.vertices.size() > 3 * max_model_triangles)
        throw refusal(fmt::format("this model has {} triangles; a prop may have {}",
                                  mesh.vertices.size() / 3, max_model_triangles));
    stand_on_origin(mesh);
    if (!normalize_size(mesh))
        throw refusal("this model has no triangles; export it again with its meshes");
    for (PropVertex& vertex : mesh.vertices) {
        if (!is_finite(Vec3(vertex.normal_uv, 0))) vertex.normal_uv = box_uv(vertex);
        if (!is_finite(Vec3(vertex.detail_uv, 0))) vertex.detail_uv = box_uv(vertex);
    }
    return mesh;
}

}  // namespace nebula
