#include "streaming/plain_models.h"

#include "bake/models/lifelike_models.h"
#include "population/swatches.h"

namespace nebula {
namespace {

Vec3f z_up(const Vec3f& v) {
    return {v.x, 0 - v.z, v.y};
}

/// What it lacks is filled in.
PlainMesh plain_mesh_of(const AssetMesh& given) {
    PlainMesh mesh{.triangles = given.triangles};
    for (std::size_t i = 0; i < given.positions.size(); ++i)
        mesh.add(z_up(given.positions[i]),
                 given.normals.empty() ? Vec3f(0, 0, 1) : z_up(given.normals[i]),
                 given.colors.empty() ? Vec3f(1) : from_linear(given.colors[i]).rgb,
                 given.coordinates.empty() ? Vec2f(0) : given.coordinates[i]);
    return mesh;
}

PlainModel plain_model_of(const PropShape& shape, const Image& image) {
    PlainModel model{.collider = plain_mesh_of(shape.collider.value_or(AssetMesh{})),
                     .texture = {image.width, image.height}};
    std::ranges::transform(shape.levels, model.levels.begin(), plain_mesh_of);
    for (std::size_t i = 0; i < image.width * image.height; ++i)
        model.texture.texels.emplace_back(image.bytes[3 * i], image.bytes[3 * i + 1],
                                          image.bytes[3 * i + 2],
                                          image.alpha.empty() ? 255 : image.alpha[i]);
    return model;
}

}  // namespace

std::vector<PlainModel> plain_models(ScatterModel model, const Color& color) {
    const LifelikeModels made(model, 1, color);
    std::vector<PlainModel> models;
    models.reserve(made.shapes.size());
    for (const PropShape& shape : made.shapes)
        models.push_back(plain_model_of(shape, made.texture));
    return models;
}

PlainModel plain_model(const PropMesh& mesh, const PopulationSettings& population, SwatchSet set,
                       float column) {
    const SwatchTables tables = bake_swatches(population);
    const auto across = static_cast<std::size_t>(column * static_cast<float>(tables.color_width));
    AssetMesh painted;
    for (const PropVertex& vertex : mesh.vertices) {
        const Vec3f color =
            vertex.color
                ? vertex.color->rgb
                : Vec3f(
                      tables.colors[tables.row(vertex.swatch, set) * tables.color_width + across]) *
                      (vertex.shade / 255);
        painted.triangles.push_back(static_cast<std::uint32_t>(painted.positions.size()));
        painted.positions.push_back(y_up(vertex.position));
        painted.normals.push_back(y_up(vertex.normal));
        painted.colors.push_back(to_linear({glm::min(color, 1.0F)}));
    }
    return plain_model_of(shape_of_placed(painted), {});
}

}  // namespace nebula
