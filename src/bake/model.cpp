#include "bake/model.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/cube_sphere.h"
#include "core/parallel.h"

namespace nebula {
namespace {

/// Some rows of a tile, with one more texel all around for taking differences.
class Strip {
public:
    Strip(const Planet& planet, std::size_t face, std::size_t tile_size, std::size_t first_row,
          std::size_t end_row)
        : width_(tile_size + 2),
          first_row_(first_row),
          points_(width_ * (end_row - first_row + 2)),
          heights_(points_.size()) {
        for (std::size_t i = 0, row = first_row; row < end_row + 2; ++row) {
            for (std::size_t column = 0; column < width_; ++column) {
                points_[i++] =
                    face_direction(face, atlas::place_of(Vec2(column, row) - 1.0, tile_size));
            }
        }
        planet.ground(points_, heights_);
        for (std::size_t i = 0; i < points_.size(); ++i)
            points_[i] *= 1 + planet.surface(heights_[i]);
    }

    std::size_t index(std::size_t column, std::size_t row) const {
        return (row - first_row_ + 1) * width_ + column + 1;
    }

    float height(std::size_t at) const { return heights_[at]; }

    /// Half of how much the height changes across a texel.
    float height_spread(std::size_t at) const {
        return 0.25F * length(Vec2f(heights_[at + 1] - heights_[at - 1],
                                    heights_[at + width_] - heights_[at - width_]));
    }

    Vec3f normal(std::size_t at) const {
        return normalize(
            cross(points_[at + 1] - points_[at - 1], points_[at - width_] - points_[at + width_]));
    }

private:
    std::size_t width_;
    std::size_t first_row_;
    std::vector<Vec3f> points_;
    std::vector<float> heights_;
};

/// A texel on the shore is part land and part sea, which keeps coasts from looking like stairs.
Material texel_material(const Planet& planet, const Strip& strip, std::size_t at) {
    const float height = strip.height(at);
    const float spread = strip.height_spread(at);
    if (planet.is_sea(height - spread) == planet.is_sea(height + spread))
        return planet.material(height);
    const float land_share = (height + spread - *planet.sea_level()) / (2 * spread);
    const Material sea = planet.material(std::min(height, *planet.sea_level()));
    const Material land = planet.material(height + spread);
    return {{glm::mix(sea.color.rgb, land.color.rgb, land_share)},
            glm::mix(sea.roughness, land.roughness, land_share)};
}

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
    parallel_for(size, 32, [&](std::size_t begin, std::size_t end) {
        const Strip strip(planet, face, size, begin, end);
        for (std::size_t row = begin; row < end; ++row) {
            for (std::size_t column = 0; column < size; ++column) {
                const std::size_t at = strip.index(column, row);
                const Material material = texel_material(planet, strip, at);
                const Vec3f normal = in_tangent_space(
                    model, face, atlas::place_of({column, row}, size), strip.normal(at));
                model.textures.color.set(left + column, top + row, material.color.rgb);
                model.textures.normal.set(left + column, top + row, normal * 0.5F + 0.5F);
                model.textures.roughness.set(left + column, top + row, {1, material.roughness, 0});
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
    for (std::size_t face = 0; face < face_count; ++face) {
        bake_tile(planet, face, tile_size, model);
        progress.part(0.1, 1).item(face, face_count).report(1);
    }
    return model;
}

}  // namespace nebula
