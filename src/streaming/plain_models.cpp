#include "streaming/plain_models.h"

#include <map>

#include "population/scatter/lifelike_mesh.h"
#include "population/swatches.h"

namespace nebula {
namespace {

/// A texture can only darken, so it is this much darker than a sprig, and the vertices brighter.
constexpr float headroom = 1.25F;

PlainTexture sprig_texture(Sprig sprig, bool is_tinted) {
    if (sprig == Sprig::solid) return {};
    static const std::vector<glm::u8vec4> painted = paint_sprigs();
    constexpr std::size_t area = sprig_size * sprig_size;
    // What turns a leaf's green into a twig's brown.
    const Vec3f twig = is_tinted ? Vec3f(1, 0.62F, 0.8F) : Vec3f(1);
    PlainTexture texture{sprig_size};
    texture.texels.reserve(area);
    for (const glm::u8vec4& texel :
         std::span(painted).subspan(static_cast<std::size_t>(sprig) * area, area)) {
        const Vec2f share = Vec2f(texel) / 255.0F;
        const Vec3f color = glm::mix(twig, Vec3f(1), share.y) * (2 * share.x / headroom);
        texture.texels.emplace_back(to_byte(color.r), to_byte(color.g), to_byte(color.b), texel.a);
    }
    return texture;
}

}  // namespace

std::vector<ModelPart> plain_model(ScatterModel model, std::size_t shape) {
    const LifelikeMesh mesh = lifelike_mesh(model, shape);
    std::map<std::pair<Sprig, bool>, ModelPart> parts;
    std::vector<std::optional<std::uint32_t>> numbers(mesh.vertices.size());
    // A triangle's corners have the same sprig and tint.
    for (const std::uint32_t corner : mesh.triangles) {
        const LifelikeVertex& vertex = mesh.vertices[corner];
        const auto sprig = static_cast<Sprig>(vertex.sprig);
        const bool is_tinted = vertex.tinted > 0.5F;
        PlainMesh& part = parts[{sprig, is_tinted}].mesh;
        const float light =
            vertex.shade * (sprig == Sprig::solid ? 1 : headroom) * (0.6F + 0.4F * vertex.openness);
        if (!numbers[corner])
            numbers[corner] = part.add(
                vertex.position, vertex.normal,
                glm::min((is_tinted ? Vec3f(1) : mesh.stem_color.rgb) * light, 1.0F), vertex.uv);
        part.triangles.push_back(*numbers[corner]);
    }
    std::vector<ModelPart> listed;
    listed.reserve(parts.size());
    for (auto& [look, part] : parts)
        listed.push_back({std::move(part.mesh), sprig_texture(look.first, look.second), look.second,
                          !mesh.is_solid && look.first != Sprig::bark});
    return listed;
}

std::vector<ModelPart> plain_model(const PropMesh& mesh, const PopulationSettings& population,
                                   SwatchSet set, float column) {
    const SwatchTables tables = bake_swatches(population);
    const auto across = static_cast<std::size_t>(column * static_cast<float>(tables.color_width));
    ModelPart part{.is_two_sided = true};
    for (const PropVertex& vertex : mesh.vertices) {
        const Vec3f color =
            vertex.color
                ? vertex.color->rgb
                : Vec3f(
                      tables.colors[tables.row(vertex.swatch, set) * tables.color_width + across]) *
                      (vertex.shade / 255);
        part.mesh.triangles.push_back(
            part.mesh.add(vertex.position, vertex.normal, glm::min(color, 1.0F), vertex.detail_uv));
    }
    return {part};
}

}  // namespace nebula
