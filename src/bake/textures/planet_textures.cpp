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

PixelDirections face_directions(std::size_t face, std::size_t size) {
    return [face, size](double column, double row) {
        return Vec3(face_direction(face, atlas::place_of({column, row}, size)));
    };
}

/// The frames that a renderer interpolates, at a batch of texels.
struct TexelFrames {
    PointBatch normals;
    PointBatch tangents;
};

/// A mesh that a face's texture lies on.
struct Carrier {
    const SurfaceMesh& mesh;
    const std::vector<Vec3f>& tangents;
    const TriangleFinder& finder;

    TexelFrames frames_at(std::size_t column, std::size_t row, std::size_t count,
                          std::size_t size) const {
        const Vec2 start = atlas::place_of({column, row}, size);
        const double step = atlas::place_of({column + 1, row}, size).x - start.x;
        TexelFrames frames;
        for (std::size_t i = 0; i < count;) {
            const TriangleFinder::Run run =
                finder.find_run({start.x + step * static_cast<int>(i), start.y}, step);
            Vec3f normal = run.first.blend(mesh.normals);
            Vec3f tangent = run.first.blend(tangents);
            const Vec3f normal_step = run.change.blend(mesh.normals);
            const Vec3f tangent_step = run.change.blend(tangents);
            for (const std::size_t end = std::min(i + run.count, count); i < end; ++i) {
                frames.normals.set(i, normal);
                frames.tangents.set(i, tangent);
                normal += normal_step;
                tangent += tangent_step;
            }
        }
        return frames;
    }
};

/// Sets `count` pixels from x and y on to color_of(i).
template <class Source>
void set_pixels(Image& image, std::size_t x, std::size_t y, std::size_t count,
                const Source& color_of) {
    vectorized([&] {
        std::array<Vec3f, batch_size> colors;
        for (std::size_t i = 0; i < count; ++i) colors[i] = color_of(i);
        const auto* const channels = reinterpret_cast<const float*>(colors.data());
        std::uint8_t* const bytes = &image.bytes[3 * (y * image.width + x)];
        for (std::size_t i = 0, end = 3 * count; i < end; ++i) bytes[i] = to_byte(channels[i]);
    });
}

void bake_face(const Planet& planet, const Carrier& carrier, std::size_t face, std::size_t size,
               PlanetTextures& textures, const Progress& progress) {
    const auto corner = tile_corner(face, size);
    const SurfaceGrid::Layout layout{.projection = face_directions(face, size),
                                     .width = size,
                                     .height = size,
                                     .footprint = 1.6F / static_cast<float>(size),
                                     .quick_slopes = true};
    const auto bake_row = [&](const SurfaceGrid& grid, std::size_t row) {
        for (std::size_t column = 0; column < size; column += batch_size) {
            const std::size_t count = std::min(batch_size, size - column);
            const auto set = [&](Image& image, const auto& color_of) {
                set_pixels(image, corner.first + column, corner.second + row, count, color_of);
            };
            const Material* const materials = &grid.material(grid.index(column, row));
            set(textures.color, [=](std::size_t i) { return materials[i].color.rgb; });
            set(textures.roughness, [=](std::size_t i) {
                return Vec3f(materials[i].occlusion, materials[i].roughness, 0);
            });
            if (textures.glow)
                set(*textures.glow, [=](std::size_t i) { return materials[i].glow.rgb; });
            const PointBatch wanted = grid.normals(grid.index(column, row), count);
            const TexelFrames frames = carrier.frames_at(column, row, count, size);
            set(textures.normal, [&](std::size_t i) {
                return in_tangent_space(frames.normals[i], frames.tangents[i], wanted[i]) * 0.5F +
                       0.5F;
            });
        }
    };
    parallel_for(size, 32, progress, [&](std::size_t begin, std::size_t end) {
        SurfaceGrid::for_painted_rows(planet, layout, begin, end, bake_row);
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
        bake_face(planet, {mesh, tangents, *finders[face]}, face, tile_size, textures,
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
    image.set(0, 0, settings.color.rgb);
    const std::array color{image.bytes[0], image.bytes[1], image.bytes[2]};
    for (auto pixel = image.bytes.begin(); pixel != image.bytes.end(); pixel += 3)
        std::ranges::copy(color, pixel);
    for (std::size_t face = 0; face < face_count; ++face) {
        const auto corner = tile_corner(face, tile_size);
        const Progress stage = progress.item(face, face_count);
        const PixelDirections projection = face_directions(face, tile_size);
        parallel_for(tile_size, 16, stage, [&](std::size_t begin, std::size_t end) {
            std::vector<Vec3> line(tile_size);
            std::vector<Vec3f> directions;
            for (std::size_t row = begin; row < end; ++row) {
                projection.fill(0, static_cast<double>(row), line);
                directions.insert(directions.end(), line.begin(), line.end());
            }
            std::vector<float> opacities(directions.size());
            clouds.opacity_in_rows(directions, tile_size, 1.6 / static_cast<double>(tile_size),
                                   opacities);
            for (std::size_t row = begin; row < end; ++row) {
                std::ranges::transform(
                    std::span(opacities).subspan((row - begin) * tile_size, tile_size),
                    &image.alpha[(corner.second + row) * image.width + corner.first], to_byte);
            }
        });
    }
    return image;
}

}  // namespace nebula
