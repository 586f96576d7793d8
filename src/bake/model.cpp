#include "bake/model.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/cube_sphere.h"
#include "bake/surface_grid.h"
#include "core/parallel.h"

namespace nebula {
namespace {

/// Expresses a normal in the frame that a renderer interpolates at that place on the mesh.
Vec3f in_tangent_space(const PlanetModel& model, std::size_t face, const Vec2& place,
                       const Vec3f& wanted) {
    const PlanetMesh& mesh = model.mesh;
    const auto cells = static_cast<double>(mesh.resolution - 1);
    const Vec2 grid = (glm::clamp(place, -1.0, 1.0) + 1.0) * (0.5 * cells);
    const glm::uvec2 cell(glm::min(grid, cells - 1));
    const Vec2f within(grid - Vec2(cell));
    const std::size_t first = mesh.vertex(face, cell.x, cell.y);
    const std::size_t middle = first + (within.x > within.y ? 1 : mesh.resolution);
    const std::size_t last = first + mesh.resolution + 1;
    const auto [less, more] = std::minmax(within.x, within.y);
    const Vec3f weights(1 - more, more - less, less);
    const auto blend = [&](const std::vector<Vec3f>& values) {
        return normalize(values[first] * weights.x + values[middle] * weights.y +
                         values[last] * weights.z);
    };
    const Vec3f normal = blend(mesh.normals);
    const Vec3f tangent = blend(model.tangents);
    const Vec3f bitangent = cross(normal, tangent);
    // Between vertices the frame is not quite orthogonal, so invert it.
    return normalize(Vec3f(dot(wanted, cross(bitangent, normal)), dot(wanted, bitangent),
                           dot(wanted, cross(tangent, bitangent))));
}

void bake_tile(const Planet& planet, std::size_t face, std::size_t size, PlanetModel& model) {
    const std::size_t left = face % atlas::columns * size;
    const std::size_t top = face / atlas::columns * size;
    const SurfaceGrid::Layout layout{
        [&](double column, double row) {
            return Vec3(face_direction(face, atlas::place_of({column, row}, size)));
        },
        size, size, 1.6F / static_cast<float>(size)};
    PlanetTextures& textures = model.textures;
    parallel_for(size, 32, [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end);
        for (std::size_t row = begin; row < end; ++row) {
            for (std::size_t column = 0; column < size; ++column) {
                const std::size_t at = grid.index(column, row);
                const Material& material = grid.material(at);
                const Vec3f normal = in_tangent_space(
                    model, face, atlas::place_of({column, row}, size), grid.normal(at));
                textures.color.set(left + column, top + row, material.color.rgb);
                textures.normal.set(left + column, top + row, normal * 0.5F + 0.5F);
                textures.roughness.set(left + column, top + row,
                                       {material.occlusion, material.roughness, 0});
                if (textures.glow) textures.glow->set(left + column, top + row, material.glow.rgb);
            }
        }
    });
}

}  // namespace

PlanetModel bake_model(const Planet& planet, std::size_t resolution, std::size_t tile_size,
                       const Progress& progress) {
    if (tile_size < min_tile_size || tile_size > max_tile_size) {
        throw InputError(fmt::format("the texture size is {}; choose one from {} to {}", tile_size,
                                     min_tile_size, max_tile_size));
    }
    PlanetModel model{build_mesh(planet, resolution, progress.part(0, 0.1))};
    model.tangents = mesh_tangents(model.mesh);
    model.texture_coordinates = mesh_texture_coordinates(model.mesh);
    model.triangles = mesh_triangles(model.mesh);
    const Image blank(atlas::columns * tile_size, atlas::rows * tile_size);
    model.textures = {blank, blank, blank};
    if (planet.glows()) model.textures.glow = blank;
    for (std::size_t face = 0; face < face_count; ++face) {
        bake_tile(planet, face, tile_size, model);
        progress.part(0.1, 1).item(face, face_count).report(1);
    }
    return model;
}

}  // namespace nebula
