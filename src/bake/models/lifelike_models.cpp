#include "bake/models/lifelike_models.h"

#include <utility>

#include "bake/models/plant_texture.h"
#include "bake/region/ground_layers.h"

namespace nebula {
namespace {

/// Each ribbon and each tube: a run of vertices, and the triangles that join them.
std::vector<std::span<const std::uint32_t>> pieces_of(const LifelikeMesh& mesh) {
    std::vector<std::span<const std::uint32_t>> pieces;
    std::size_t first = 0;
    std::uint32_t highest = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
        const auto [low, high] = std::ranges::minmax(std::span(mesh.triangles).subspan(i, 3));
        if (i > 0 && low > highest)
            pieces.emplace_back(&mesh.triangles[std::exchange(first, i)], &mesh.triangles[i]);
        highest = std::max(highest, high);
    }
    pieces.push_back(std::span(mesh.triangles).subspan(first));
    return pieces;
}

/// Keeps the trunk and a quarter of the leaves, which grow to cover about as much as all did.
LifelikeMesh with_fewer_leaves(const LifelikeMesh& full) {
    LifelikeMesh thinned = full;
    thinned.triangles.clear();
    std::size_t leaves = 0;
    for (const std::span<const std::uint32_t> piece : pieces_of(full)) {
        const auto [first, last] = std::ranges::minmax(piece);
        const std::span vertices = std::span(thinned.vertices).subspan(first, last + 1 - first);
        const auto sprig = static_cast<Sprig>(vertices.front().sprig);
        // A trunk has more sides than any branch.
        if (sprig == Sprig::bark ? vertices.size() < 30 : leaves++ % 4 != 0) continue;
        thinned.triangles.insert(thinned.triangles.end(), piece.begin(), piece.end());
        if (sprig == Sprig::bark) continue;
        // A card grows both ways. A blade or a branch only widens, or the outline would change.
        const std::size_t run = vertices.size() == 4 ? 4 : vertices[1].uv.x < 1 ? 3 : 2;
        for (std::size_t start = 0; start < vertices.size(); start += run) {
            const std::span row = vertices.subspan(start, run);
            const Vec3f middle =
                run == 3 ? row[1].position : (row.front().position + row.back().position) / 2.0F;
            for (LifelikeVertex& vertex : row)
                vertex.position =
                    middle + (vertex.position - middle) * (sprig == Sprig::solid ? 3.5F : 1.8F);
        }
    }
    return thinned;
}

AssetMesh mesh_of_plant(const LifelikeMesh& plant, float size) {
    AssetMesh mesh{.triangles = plant.triangles};
    for (const LifelikeVertex& vertex : plant.vertices) {
        mesh.positions.push_back(y_up(vertex.position) * size);
        mesh.normals.push_back(y_up(normalize(vertex.normal)));
        mesh.coordinates.push_back(PlantTexture::coordinates(vertex));
        mesh.colors.emplace_back(PlantTexture::brightness(vertex));
    }
    // Programs turn the normal around on a triangle's back, which makes a leaf dark. So each leaf
    // gets its front on the side that a walker sees.
    for (std::size_t i = 0; i < mesh.triangles.size() && !plant.is_solid; i += 3) {
        std::uint32_t* corners = &mesh.triangles[i];
        if (static_cast<Sprig>(plant.vertices[corners[0]].sprig) == Sprig::bark) continue;
        const Vec3f& place = mesh.positions[corners[0]];
        const Vec3f front =
            cross(mesh.positions[corners[1]] - place, mesh.positions[corners[2]] - place);
        const Vec3f middle =
            (place + mesh.positions[corners[1]] + mesh.positions[corners[2]]) / 3.0F;
        const Vec3f walker =
            normalize(Vec3f(middle.x + 1e-6F, 0, middle.z)) * (2 + size) + Vec3f(0, 1.7F, 0);
        if (dot(front, walker - middle) < 0) std::swap(corners[1], corners[2]);
    }
    return with_used_vertices(std::move(mesh));
}

/// The first of the two faces +Z.
AssetMesh crossed_pictures(const LifelikeMesh& plant, std::size_t shape, float size) {
    AssetMesh mesh{.triangles = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6}};
    for (const Vec3f& right : {Vec3f(1, 0, 0), Vec3f(0, 0, -1)}) {
        for (const Vec2f& corner : {Vec2f(0, 0), Vec2f(1, 0), Vec2f(0, 1), Vec2f(1, 1)}) {
            const Vec3f aside = right * (2 * corner.x - 1);
            mesh.positions.push_back(
                size *
                (aside * plant.radius + Vec3f(0, std::lerp(plant.bottom, plant.top, corner.y), 0)));
            // As on a round crown.
            mesh.normals.push_back(normalize(0.45F * (aside + cross(right, Vec3f(0, 1, 0))) +
                                             Vec3f(0, 0.5F + corner.y, 0)));
            mesh.coordinates.push_back(PlantTexture::picture_coordinates(shape, corner));
        }
    }
    return mesh;
}

PropShape shape_of_plant(const LifelikeMesh& plant, ScatterModel model, std::size_t shape,
                         float size) {
    PropShape made{{mesh_of_plant(plant, size), {}, crossed_pictures(plant, shape, size)}};
    made.levels[1] = plant.is_solid
                         ? with_fewer_triangles(made.levels[0], plant.triangles.size() / 12)
                         : mesh_of_plant(with_fewer_leaves(plant), size);
    if (model > ScatterModel::cactus) return made;
    LifelikeMesh trunk = plant;
    const std::span rooted = std::ranges::min(pieces_of(plant), {}, [&](const auto& piece) {
        return plant.vertices[piece.front()].position.z;
    });
    trunk.triangles.assign(rooted.begin(), rooted.end());
    made.collider = box_collider(mesh_of_plant(trunk, size), 0.1F, 1);
    return made;
}

PropShape shape_of_stone(const LifelikeMesh& stone, ScatterModel model, float size) {
    AssetMesh whole{.triangles = stone.triangles};
    for (const LifelikeVertex& vertex : stone.vertices) {
        whole.positions.push_back(y_up(vertex.position) * size);
        whole.normals.push_back(y_up(vertex.normal));
    }
    const bool large = model == ScatterModel::boulder;
    PropShape made{
        {whole, hull_collider(whole, large ? 120 : 40), hull_collider(whole, large ? 20 : 8)}};
    if (large) made.collider = made.levels.back();
    for (AssetMesh& level : made.levels) {
        for (const Vec3f& position : level.positions) {
            const Vec3f p = position / size;
            // From aslant, so that no side has it drawn out into stripes.
            level.coordinates.push_back(Vec2f(p.x + 0.7F * p.y, p.z - 0.7F * p.y) *
                                        (large ? 0.8F : 0.3F));
            if (level.normals.size() < level.positions.size())
                level.normals.push_back(normalize((p - Vec3f(0, 0.1F, 0)) * Vec3f(1, 2, 1)));
        }
    }
    return made;
}

}  // namespace

LifelikeModels::LifelikeModels(ScatterModel model, double size, const Color& color) {
    std::array<LifelikeMesh, lifelike_shapes> meshes;
    const bool is_stone = model >= ScatterModel::boulder;
    for (std::size_t shape = 0; shape < lifelike_shapes; ++shape) {
        meshes[shape] = lifelike_mesh(model, shape);
        shapes[shape] = is_stone
                            ? shape_of_stone(meshes[shape], model, static_cast<float>(size))
                            : shape_of_plant(meshes[shape], model, shape, static_cast<float>(size));
    }
    texture = is_stone
                  ? layer_color(layer_looks[static_cast<std::size_t>(GroundLayer::rock)], color)
                  : PlantTexture(meshes, color).image();
}

}  // namespace nebula
