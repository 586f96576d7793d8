#include "import/models/model_colors.h"

#include <span>

#include <glm/common.hpp>

namespace nebula {
namespace {

const Bitmap* usable_texture(const ModelMesh& mesh) {
    const ModelMaterial& material = mesh.material;
    const bool mapped = material.uv_set < mesh.uvs.size() && !mesh.uvs[material.uv_set].empty();
    return material.texture && mapped ? material.texture->bitmap() : nullptr;
}

/// Programs fill an unused set of colors with white or with black.
bool has_vertex_colors(const ModelMesh& mesh) {
    return std::ranges::any_of(mesh.colors, [&](const Vec3f& color) {
        return color != mesh.colors.front() || (color != Vec3f(0) && color != Vec3f(1));
    });
}

std::size_t wrapped_texel(float place, ModelTexture::Wrap wrap, std::size_t size) {
    if (!std::isfinite(place)) return 0;
    const float within = wrap == ModelTexture::Wrap::clamp ? std::clamp(place, 0.0F, 1.0F)
                         : wrap == ModelTexture::Wrap::mirror
                             ? 1 - std::abs(glm::mod(place, 2.0F) - 1)
                             : glm::fract(place);
    return std::min(static_cast<std::size_t>(within * static_cast<float>(size)), size - 1);
}

/// Linear. The places lie inside the triangle, since its edges may touch a palette's next color.
Vec3f mean_texture_color(const ModelMesh& mesh, const Bitmap& texture,
                         std::span<const std::uint32_t, 3> corners) {
    constexpr int rows = 4;
    const ModelMaterial& material = mesh.material;
    const std::vector<Vec2f>& uvs = mesh.uvs[material.uv_set];
    const Vec2f first = uvs[corners[0]];
    Vec3f sum(0);
    float weights = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; row + column < rows; ++column) {
            const Vec2f share = (Vec2f(row, column) + 1.0F / 3) / float{rows};
            const Vec2f uv(material.uv_transform *
                           Vec3f(first + (uvs[corners[1]] - first) * share.x +
                                     (uvs[corners[2]] - first) * share.y,
                                 1));
            const std::size_t x = wrapped_texel(uv.x, material.wrap[0], texture.width);
            const std::size_t y = wrapped_texel(1 - uv.y, material.wrap[1], texture.height);
            // The clear part around a leaf is often black, and must not darken it.
            const float weight = texture.at(x, y, 3) + 1e-4F;
            sum += weight *
                   to_linear({{texture.at(x, y, 0), texture.at(x, y, 1), texture.at(x, y, 2)}});
            weights += weight;
        }
    }
    return sum / weights;
}

}  // namespace

bool is_painted(const ModelMesh& mesh) {
    const Vec3f color = mesh.material.color.value_or(Vec3f(1));
    // Those of Maya, Assimp, Blender and glTF, as is and times the usual diffuse factor.
    const bool stock =
        std::ranges::any_of(std::array{0.4F, 0.5F, 0.6F, 0.64F, 0.8F, 1.0F},
                            [&](float gray) { return distance(color, Vec3f(gray)) < 0.005F; });
    return !stock || usable_texture(mesh) != nullptr || has_vertex_colors(mesh);
}

std::vector<Color> own_colors(const ModelMesh& mesh) {
    const ModelMaterial& material = mesh.material;
    const Bitmap* const texture = usable_texture(mesh);
    const bool by_vertex = has_vertex_colors(mesh) && (material.multiplies || texture == nullptr);
    if (!material.color && texture == nullptr && !by_vertex) return {};
    const bool replaced = !material.multiplies && (texture != nullptr || by_vertex);
    const Vec3f base = replaced ? Vec3f(1) : material.color.value_or(Vec3f(1));
    std::vector<Color> colors;
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::span<const std::uint32_t, 3> corners(&mesh.triangles[first], 3);
        const Vec3f face =
            texture != nullptr ? base * mean_texture_color(mesh, *texture, corners) : base;
        for (const std::uint32_t corner : corners) {
            const Vec3f light = by_vertex ? face * mesh.colors[corner] : face;
            colors.push_back(
                from_linear(is_finite(light) ? glm::clamp(light, 0.0F, 1.0F) : Vec3f(1)));
        }
    }
    return colors;
}

}  // namespace nebula
