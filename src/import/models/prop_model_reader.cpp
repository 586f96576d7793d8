#include "import/models/prop_model_reader.h"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/errors.h"
#include "core/text.h"
#include "import/models/model_colors.h"
#include "import/models/visible_parts.h"
#include "population/models/mesh_builder.h"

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

/// From the top; 8 is outside them all.
std::uint32_t uv_row(const ModelMesh& mesh, std::uint32_t vertex) {
    const ModelMaterial& material = mesh.material;
    const Vec3f uv(mesh.uvs[0][vertex], 1);
    const float down = 1 - (material.uv_set == 0 ? material.uv_transform * uv : uv).y;
    return down >= 0 && down <= 1 ? std::min(static_cast<std::uint32_t>(down * 8), 7U) : 8;
}

bool names_swatches_by_uv(const ModelMesh& mesh) {
    if (mesh.uvs[0].empty()) return false;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::uint32_t row = uv_row(mesh, mesh.triangles[i]);
        if (row == 8 || row != uv_row(mesh, mesh.triangles[i - i % 3])) return false;
    }
    return true;
}

struct Coloring {
    std::optional<std::uint32_t> swatch;  ///< With none, the UVs name them.
    std::vector<Color> own;               ///< For each corner, or empty.
};

/// UV sets that the part lacks are left as NaN.
void add_part(const ModelPart& part, const Coloring& coloring, PropMesh& prop) {
    const ModelMesh& mesh = *part.mesh;
    // From +Y up and +Z in front.
    const glm::dmat4 upright(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
    const glm::dmat4 transform = upright * part.transform;
    const glm::dmat3 for_normals = transpose(inverse(glm::dmat3(transform)));
    // A mirror turns each triangle's corners the other way around.
    const std::size_t mirrored = determinant(transform) < 0 ? 1 : 0;
    const auto point = [&](std::size_t corner) {
        return Vec3f(transform * glm::dvec4(mesh.positions[mesh.triangles[corner]], 1));
    };
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::array corners{first, first + 1 + mirrored, first + 2 - mirrored};
        const Vec3 origin(point(first));
        const Vec3 flat =
            normalize(cross(Vec3(point(corners[1])) - origin, Vec3(point(corners[2])) - origin));
        if (!is_finite(flat)) continue;
        for (const std::size_t corner : corners) {
            const std::uint32_t vertex = mesh.triangles[corner];
            const auto uv = [&](std::size_t set) {
                return mesh.uvs[set].empty() ? Vec2f(NAN) : mesh.uvs[set][vertex];
            };
            const Vec3 given =
                mesh.normals.empty() ? flat : normalize(for_normals * Vec3(mesh.normals[vertex]));
            prop.vertices.push_back({point(corner), is_finite(given) ? given : flat, uv(1), uv(2),
                                     1, coloring.swatch ? *coloring.swatch : uv_row(mesh, vertex)});
            if (!coloring.own.empty()) prop.vertices.back().color = coloring.own[corner];
        }
    }
}

std::vector<ModelPart> read_parts(const Sources& sources, const std::filesystem::path& path) {
    const auto refusal = [&](const std::string& why) { return InputError({path.string()}, why); };
    const std::string extension = ascii_lowercase(path.extension().string());
    if (std::ranges::count(std::array{".obj", ".gltf", ".glb", ".fbx"}, extension) == 0)
        throw refusal(
            "this is not named as a model that can be read; export it as .obj, .gltf, .glb or "
            ".fbx");
    const std::string bytes = sources.files->read(path);
    if (bytes.empty()) throw refusal("this model's file is empty; export it again");
    auto gltf = extension.starts_with(".gl") ? read_gltf_parts(sources, path, bytes) : std::nullopt;
    std::vector<ModelPart> parts = gltf ? std::move(*gltf) : read_other_parts(sources, path);
    keep_visible_parts(parts);
    return parts;
}

void check_triangle_count(const std::filesystem::path& path, std::size_t count, std::size_t most) {
    if (count <= most) return;
    throw InputError({path.string()}, fmt::format("this model has {} triangles; a prop may have {}",
                                                  count, max_model_triangles));
}

std::vector<std::string> unread_textures(const std::filesystem::path& path,
                                         const std::vector<ModelPart>& parts) {
    std::set<std::string> notices;
    for (const ModelPart& part : parts) {
        const auto& texture = part.mesh->material.texture;
        if (texture && !texture->problem.empty())
            notices.insert(fmt::format("{} is drawn without a texture's colors: {}",
                                       printable(path.filename().string()), texture->problem));
    }
    return {notices.begin(), notices.end()};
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

PropMesh read_model(const Sources& sources, const std::filesystem::path& path,
                    const std::vector<std::string>& swatches, std::uint32_t fallback,
                    OwnColors own) {
    const std::vector<ModelPart> parts = read_parts(sources, path);
    std::size_t triangles = 0;
    for (const ModelPart& part : parts) triangles += part.mesh->triangles.size() / 3;
    // Those with no area do not count, but are found only on the way.
    check_triangle_count(path, triangles, 10 * max_model_triangles);
    const auto named_swatch = [&](const ModelPart& part) {
        return swatch_named_in(part.mesh->material.name, swatches);
    };
    const bool painted =
        own == OwnColors::unless_named && std::ranges::any_of(parts, [&](const ModelPart& part) {
            return !named_swatch(part) && is_painted(*part.mesh);
        });

    PropMesh mesh{path.filename().string()};
    for (const ModelPart& part : parts) {
        Coloring coloring{named_swatch(part)};
        if (own == OwnColors::always || (painted && !coloring.swatch))
            coloring.own = own_colors(*part.mesh);
        if (!coloring.swatch && !names_swatches_by_uv(*part.mesh)) coloring.swatch = fallback;
        add_part(part, coloring, mesh);
    }
    check_triangle_count(path, mesh.vertices.size() / 3, max_model_triangles);
    mesh.notices = unread_textures(path, parts);
    stand_on_origin(mesh);
    if (!normalize_size(mesh))
        throw InputError({path.string()},
                         "this model has no triangles; export it again with its meshes");
    for (PropVertex& vertex : mesh.vertices) {
        if (!is_finite(Vec3(vertex.normal_uv, 0))) vertex.normal_uv = box_uv(vertex);
        if (!is_finite(Vec3(vertex.detail_uv, 0))) vertex.detail_uv = box_uv(vertex);
    }
    return mesh;
}

}  // namespace nebula
