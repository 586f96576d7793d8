#include <algorithm>

#include "bake/mesh/cube_sphere.h"
#include "bake/textures/surface_grid.h"
#include "bake/tiles/tile.h"
#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

glm::u8vec4 bytes_of(const Vec3f& color, float alpha) {
    return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(alpha)};
}

}  // namespace

std::uint32_t deepest_tile_level(const Shape& shape) {
    return shape.fine() == nullptr
               ? 10
               : static_cast<std::uint32_t>(std::max(std::ilogb(shape.fine()->radius() / 8), 4));
}

TileGlow tile_glow(const Planet& planet) {
    const FineGround* fine = planet.shape().fine();
    return planet.settings().color.lava                    ? TileGlow::lava
           : fine != nullptr && fine->settings().towns > 0 ? TileGlow::towns
                                                           : TileGlow::none;
}

TileMaps bake_tile_maps(const Planet& planet, const TileKey& key, std::size_t texels) {
    const Shape& shape = planet.shape();
    const Palette& palette = planet.settings().color;
    const std::size_t size = planet.is_plain() ? 2 : texels;
    const double inner = static_cast<double>(size) * (1 - 2.0 * tile_gutter / tile_texels);
    const double middle = (static_cast<double>(size) - 1) / 2;
    // The grid counts its rows downward.
    const SurfaceGrid::Layout layout{
        .projection =
            [&](double column, double row) {
                const Vec2 outward(column - middle, middle - row);
                return exact_face_direction(key.face,
                                            key.on_face(0.5 + outward / std::max(inner, 4.0)));
            },
        .width = size,
        .height = size,
        .footprint = static_cast<float>(std::ldexp(1.6 / inner, -static_cast<int>(key.level))),
        .drained = true,
        .quick_slopes = true};
    const SurfaceGrid grid(planet, layout, 0, size);

    TileMaps maps{.size = size, .datum = shape.sea_level().value_or(shape.lowest())};
    const FineGround* fine = shape.fine();
    // In radii, a beach would be lost in a half float.
    if (fine != nullptr)
        maps.unit = std::max(static_cast<float>(1 / fine->radius()),
                             (shape.highest() - shape.lowest()) / 3e4F);
    const TileGlow glow = tile_glow(planet);
    maps.heights.fill({HUGE_VALF, -HUGE_VALF});
    maps.color.reserve(size * size);
    maps.relief.reserve(size * size);
    const CubeFace& face = cube_faces[key.face];
    for (std::size_t row = 0; row < size; ++row) {
        PointBatch normals;
        PointBatch floor_normals;
        for (std::size_t column = 0; column < size; ++column) {
            const std::size_t at = grid.index(column, size - 1 - row);
            if (column % batch_size == 0) {
                const std::size_t count = std::min(batch_size, size - column);
                normals = grid.normals(at, count);
                if (shape.sea_level()) floor_normals = grid.ground_normals(at, count);
            }
            const Material& material = grid.material(at);
            const Vec3f& up = grid.directions()[at];
            // The sea must not be drawn into a lake whose bed lies below it.
            const float ground = shape.is_sea(grid.ground(at)) && !shape.is_sea(grid.surface(at))
                                     ? grid.surface(at)
                                     : grid.ground(at);
            const bool wet = shape.is_sea(ground) && !palette.lava && material.frozen < 0.5F;
            const Vec3f normal = (wet ? floor_normals : normals)[column % batch_size];
            const Vec3f lean =
                planet.is_plain() ? Vec3f(0) : normal / std::max(dot(normal, up), 0.02F) - up;
            maps.color.push_back(bytes_of(material.color.rgb * (0.75F + 0.25F * material.occlusion),
                                          material.roughness));
            if (glow != TileGlow::none)
                maps.glow.push_back(bytes_of(glow == TileGlow::lava
                                                 ? material.glow.rgb
                                                 : Vec3f(std::sqrt(material.cover.town)),
                                             1));
            maps.relief.emplace_back(
                dot(lean, Vec3f(face.right)), dot(lean, Vec3f(face.up)),
                std::clamp((ground - maps.datum) / maps.unit, -6e4F, 6e4F),
                material.frozen - (fine != nullptr ? material.cover.water : 0));
            if (const Cover& cover = material.cover; fine != nullptr)
                maps.cover.push_back(bytes_of({cover.trees, cover.plants, cover.sand}, cover.snow));
            Vec2f& range = maps.heights[2 * (2 * row / size) + 2 * column / size];
            range = {std::min(range.x, grid.surface(at)), std::max(range.y, grid.surface(at))};
        }
    }
    return maps;
}

}  // namespace nebula
