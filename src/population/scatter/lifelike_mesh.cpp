#include "population/scatter/lifelike_mesh.h"

#include <array>

namespace nebula {

LifelikeMesh lifelike_mesh(ScatterModel model, std::size_t shape) {
    constexpr std::array recipes{grow_spruce, grow_oak,     grow_birch,    grow_palm,
                                 grow_acacia, grow_cactus,  grow_shrub,    grow_fern,
                                 grow_grass,  grow_flowers, carve_boulder, carve_stone};
    LifelikeBuilder builder(hash(static_cast<std::uint64_t>(model), shape));
    recipes.at(static_cast<std::size_t>(model))(builder);
    LifelikeMesh& mesh = builder.mesh;
    for (const LifelikeVertex& vertex : mesh.vertices) {
        mesh.radius = std::max(mesh.radius, length(Vec2f(vertex.position)));
        mesh.bottom = std::min(mesh.bottom, vertex.position.z);
        mesh.top = std::max(mesh.top, vertex.position.z);
    }
    return std::move(mesh);
}

Vec3f LifelikeBuilder::within_ball() {
    for (;;) {
        const Vec3f point{between(-1, 1), between(-1, 1), between(-1, 1)};
        if (dot(point, point) < 1 && dot(point, point) > 0.01F) return point;
    }
}

void LifelikeBuilder::join_rows(std::size_t rows, std::uint32_t columns) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size() - rows * columns);
    for (std::uint32_t i = 0; i < (rows - 1) * columns; ++i) {
        if (i % columns == columns - 1) continue;
        const std::uint32_t low = first + i;
        const std::uint32_t high = low + columns;
        mesh.triangles.insert(mesh.triangles.end(), {low, low + 1, high + 1, low, high + 1, high});
    }
}

void LifelikeBuilder::tube(std::span<const Ring> rings, std::uint32_t sides,
                           const LifelikeVertex& look) {
    Vec3f across(0.8F, 0.6F, 0.01F);
    float way = 0;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const Ring& before = rings[i == 0 ? 0 : i - 1];
        const Vec3f along =
            normalize(rings[std::min(i + 1, rings.size() - 1)].center - before.center);
        across = normalize(across - along * dot(across, along));
        way += distance(before.center, rings[i].center) / (9 * rings[0].radius);
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float share = static_cast<float>(side) / static_cast<float>(sides);
            const Vec3f around = outward(2 * static_cast<float>(pi) * share);
            LifelikeVertex& vertex = mesh.vertices.emplace_back(look);
            vertex.normal = across * around.x + cross(along, across) * around.y;
            vertex.position = rings[i].center + vertex.normal * rings[i].radius;
            vertex.openness = rings[i].openness;
            vertex.uv = {share, way};
        }
    }
    join_rows(rings.size(), sides + 1);
}

void LifelikeBuilder::ribbon(std::span<const Rung> rungs, Sprig sprig, float tinted, float fold) {
    const std::uint32_t columns = fold == 0 ? 2 : 3;
    for (std::size_t i = 0; i < rungs.size(); ++i) {
        const Rung& rung = rungs[i];
        for (std::uint32_t column = 0; column < columns; ++column) {
            const float right =
                2 * static_cast<float>(column) / static_cast<float>(columns - 1) - 1;
            mesh.vertices.push_back(
                {.position = rung.center + rung.side * right -
                             Vec3f(0, 0, fold * std::abs(right) * length(rung.side)),
                 .openness = rung.openness,
                 .normal = normalize(normalize(rung.normal) +
                                     normalize(rung.side) * (right * (0.2F + 0.5F * fold))),
                 .tinted = tinted,
                 .uv = {0.5F + 0.5F * right,
                        static_cast<float>(i) / static_cast<float>(rungs.size() - 1)},
                 .sprig = static_cast<float>(sprig),
                 .shade = rung.shade});
        }
    }
    join_rows(rungs.size(), columns);
}

}  // namespace nebula
