#include "bake/textures/planet_textures.h"

#include "bake/mesh/cube_sphere.h"
#include "bake/mesh/triangle_finder.h"
#include "bake/textures/surface_grid.h"
#include "core/work/long_loops.h"
#include "planet/paint/clouds.h"

namespace nebula {
namespace {

/// The column and row of a face's top left pixel.
std::pair<std::size_t, std::size_t> tile_corner(std::size_t face, std::size_t size) {
    return {face % atlas::columns * size, face / atlas::columns * size};
}

/// Expresses a normal in the frame that a renderer interpolates. Between vertices that is not
/// quite orthogonal, so this inverts it.
Vec3f in_tangent_space(const Vec3f& normal, const Vec3f& tangent, const Vec3f& wanted) {
    const Vec3f bitangent = cross(normal, tangent);
    return normalize(Vec3f(dot(wanted, cross(bitangent, normal)), dot(wanted, bitangent),
                           dot(wanted, cross(tangent, bitangent))));
}

void bake_face(const Planet& planet, const SurfaceMesh& mesh, const std::vector<Vec3f>& tangents,
               const TriangleFinder& finder, std::size_t face, std::size_t size,
               PlanetTextures& textures, const Progress& progress) {
    const auto corner = tile_corner(face, size);
    const SurfaceGrid::Layout layout{
        [&](double column, double row) {
            return Vec3(face_direction(face, atlas::place_of({column, row}, size)));
        },
        size, size, 1.6F / static_cast<float>(size)};

    parallel_for(size, 32, progress, [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end);
        for (std::size_t row = begin; row < end; ++row) {
            for (std::size_t column = 0; column < size; ++column) {
                const std::size_t at = grid.index(column, row);
                const Material& material = grid.material(at);
                const TriangleFinder::Spot spot = finder.find(atlas::place_of({column, row}, size));
                const Vec3f normal = in_tangent_space(spot.blend(mesh.normals),
                                                      spot.blend(tangents), grid.normal(at));
                const std::size_t x = corner.first + column;
                const std::size_t y = corner.second + row;
                textures.color.set(x, y, material.color.rgb);
                textures.normal.set(x, y, normal * 0.5F + 0.5F);
                textures.roughness.set(x, y, {material.occlusion, material.roughness, 0});
                if (textures.glow) textures.glow->set(x, y, material.glow.rgb);
            }
        }
    });
}

Image blank_atlas(std::size_t tile_size) {
    return {atlas::columns * tile_size, atlas::rows * tile_size};
}

}  // namespace

PlanetTextures bake_textures(const Planet& planet, const SurfaceMesh& mesh,
                             const std::vector<Vec3f>& tangents, std::size_t tile_size,
                             const Progress& progress) {
    PlanetTextures textures;
    std::vector images{&textures.color, &textures.normal, &textures.roughness};
    if (planet.glows()) images.push_back(&textures.glow.emplace());
    std::array<std::optional<TriangleFinder>, face_count> finders;
    parallel_for(face_count, 1, progress.part(0, 0), [&](std::size_t i, std::size_t /*end*/) {
        if (i < images.size()) *images[i] = blank_atlas(tile_size);
        finders[i].emplace(mesh, i, [&](std::uint32_t vertex) {
            return atlas::place_at(mesh.coordinates[vertex]);
        });
    });
    for (std::size_t face = 0; face < face_count; ++face) {
        bake_face(planet, mesh, tangents, *finders[face], face, tile_size, textures,
                  progress.item(face, face_count));
    }
    return textures;
}

Image bake_clouds(const Planet& planet, std::size_t tile_size, const Progress& progress) {
    const CloudSettings& settings = *planet.settings().clouds;
    const Clouds clouds(settings, static_cast<std::uint64_t>(planet.settings().seed),
                        planet.shape().climate());
    Image image = blank_atlas(tile_size);
    image.alpha.resize(image.width * image.height);
    for (std::size_t face = 0; face < face_count; ++face) {
        const auto corner = tile_corner(face, tile_size);
        const Progress stage = progress.item(face, face_count);
        parallel_for(tile_size, 8, stage, [&](std::size_t begin, std::size_t end) {
            std::vector<Vec3f> directions(tile_size);
            std::vector<float> opacities(tile_size);
            for (std::size_t row = begin; row < end; ++row) {
                for (std::size_t column = 0; column < tile_size; ++column)
                    directions[column] =
                        face_direction(face, atlas::place_of({column, row}, tile_size));
                clouds.opacity(directions, opacities);
                const std::size_t y = corner.second + row;
                for (std::size_t column = 0; column < tile_size; ++column) {
                    image.set(corner.first + column, y, settings.color.rgb);
                    image.alpha[y * image.width + corner.first + column] =
                        to_byte(opacities[column]);
                }
            }
        });
    }
    return image;
}

}  // namespace nebula
