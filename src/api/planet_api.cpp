#include <fmt/core.h>

#include "api/boundary.h"
#include "bake/mesh/cube_sphere.h"
#include "bake/mesh/surface_mesh.h"
#include "bake/place_facts.h"
#include "game/making.h"
#include "planet/paint/painter.h"
#include "planet/shape/ray_cast.h"
#include "scene/opening.h"

namespace nebula::api {
namespace {

struct OwnedMesh : nebula_mesh {
    SurfaceMesh surface;
    std::vector<Vec3f> paint;
};

auto planet_handle(const PlanetPointer& planet) {
    return std::make_unique<nebula_planet>(planet, planet->settings().radius);
}

void find_normals(const Shape& shape, Sea sea, std::span<const Vec3> directions,
                  const GroundSamples& ground, std::span<Vec3f> normals) {
    shape.fine() != nullptr
        ? shape.local_normals(directions, normals)
        : shape.normals(std::vector<Vec3f>(directions.begin(), directions.end()), ground.heights,
                        normals);
    for (std::size_t i = 0; sea == Sea::filled && i < normals.size(); ++i) {
        if (shape.is_sea(ground.heights[i]) || ground.heights[i] < ground.water_at(i).level)
            normals[i] = directions[i];
    }
}

std::vector<Vec3f> vertex_colors(const Planet& planet, Sea sea,
                                 const std::vector<Vec3f>& directions, double footprint,
                                 const Progress& progress) {
    std::vector<Vec3f> colors(directions.size());
    in_batches(colors.size(), progress, [&](std::size_t first, std::size_t count) {
        const std::vector<Material> materials =
            planet.materials(std::span(directions).subspan(first, count), sea, footprint);
        for (std::size_t i = 0; i < count; ++i) colors[first + i] = materials[i].color.rgb;
    });
    return colors;
}

/// Its positions are unit directions, and it has no normals.
SurfaceMesh patch_of_sphere(const nebula_patch& patch, std::size_t resolution) {
    const std::size_t face = whole_between("the patch's face", patch.face, 0, face_count - 1);
    const std::size_t across = std::size_t{1}
                               << whole_between("the patch's level", patch.level, 0, 16);
    const auto last = static_cast<std::int64_t>(across - 1);
    const std::size_t cells = resolution - 1;
    const std::size_t left = whole_between("the patch's column", patch.column, 0, last) * cells;
    const std::size_t bottom = whole_between("the patch's row", patch.row, 0, last) * cells;
    SurfaceMesh mesh;
    for (std::size_t i = 0; i < resolution * resolution; ++i) {
        const Vec2 place =
            grid_place(left + i % resolution, bottom + i / resolution, across * cells + 1);
        mesh.positions.push_back(face_direction(face, place));
        mesh.coordinates.push_back(atlas::coordinates(face, place));
    }
    add_grid_triangles(0, resolution, mesh.triangles);
    return mesh;
}

/// A fine ground has detail between any two vertices, so its own normals would disagree with the
/// triangles. These are across the four vertices around each, which also lie beyond the patch.
void raise_fine_patch(const Shape& shape, Sea sea, const nebula_patch& patch,
                      std::size_t resolution, SurfaceMesh& mesh) {
    const std::size_t stride = resolution + 2;
    const auto cells = static_cast<double>(resolution - 1);
    const Vec2 corner = Vec2(patch.column, patch.row) * cells - 1.0;
    std::vector<Vec3> points(stride * stride);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = exact_face_direction(static_cast<std::size_t>(patch.face),
                                         (corner + Vec2(glm::uvec2(i % stride, i / stride))) *
                                                 std::ldexp(2.0, -patch.level) / cells -
                                             1.0);
    std::vector<float> heights(points.size());
    shape.heights(points, sea, heights);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] *= 1.0 + heights[i];
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const std::size_t at = (i / resolution + 1) * stride + i % resolution + 1;
        mesh.positions[i] = points[at];
        mesh.normals.emplace_back(normalize(
            cross(points[at + 1] - points[at - 1], points[at + stride] - points[at - stride])));
    }
}

/// Its normals come from the ground itself, so that they agree between neighbors of any level.
void raise_patch(const Shape& shape, Sea sea, SurfaceMesh& mesh) {
    const std::vector<Vec3> directions(mesh.positions.begin(), mesh.positions.end());
    const GroundSamples ground(shape, directions);
    mesh.normals.resize(mesh.positions.size());
    find_normals(shape, sea, directions, ground, mesh.normals);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        mesh.positions[i] *=
            1 + (sea == Sea::filled ? shape.surface(ground.heights[i], ground.water_at(i))
                                    : ground.heights[i]);
}

void describe_places(const nebula_planet& planet, std::span<const Vec3> directions,
                     std::span<nebula_place> places) {
    const PlaceFacts facts(*planet.planet, directions);
    const std::vector<float> slopes = facts.slopes();
    const std::vector<Biome> biomes = facts.biomes();
    const std::vector<std::size_t> plates = facts.plates();
    for (std::size_t i = 0; i < places.size(); ++i) {
        const auto water = facts.water(i);
        ClimateYear year;
        year.temperatures.fill(NAN);
        year.rains.fill(NAN);
        const bool has_climate = planet.planet->shape().climate() != nullptr;
        if (has_climate) year = facts.year(i);
        // The names are literals, so each ends with a 0.
        places[i] = {
            planet.radius * (1.0 + facts.ground().heights[i]),
            water ? planet.radius * (1.0 + water->height) : NAN,
            water ? static_cast<nebula_water>(NEBULA_SEA + static_cast<int>(water->kind))
                  : NEBULA_DRY,
            plates.empty() ? 0 : static_cast<int>(plates[i]),
            slopes[i],
            &biome_names.at(static_cast<std::size_t>(biomes[i])).front(),
            has_climate && !facts.koppen(i, year).empty() ? &facts.koppen(i, year).front() : "",
            year.temperature(),
            year.rain()};
        std::ranges::copy(year.temperatures, places[i].temperatures);
        std::ranges::copy(year.rains, places[i].precipitations);
    }
}

}  // namespace
}  // namespace nebula::api

using namespace nebula;
using namespace nebula::api;

nebula_status nebula_planet_open(const char* path, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call) {
    return created(planet, call, [&] {
        return planet_handle(open_planet(library_sources(), given_text(path, "the path"),
                                         assignments_of(settings), progress_of(call)));
    });
}

nebula_status nebula_planet_read(const char* text, const char* path, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call) {
    return created(planet, call, [&] {
        Document document(path != nullptr ? path : "planet.toml", given_text(text, "the text"));
        if (holds_system(document))
            throw InputError({document.path().string()}, "this is a system, not a planet");
        return planet_handle(read_planet(library_sources(), std::move(document),
                                         assignments_of(settings), progress_of(call)));
    });
}

nebula_status nebula_planet_make(const char* preset, int64_t seed, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call) {
    return created(planet, call, [&] {
        return planet_handle(make_planet(library_sources(), given_text(preset, "the preset"), seed,
                                         assignments_of(settings), progress_of(call)));
    });
}

void nebula_planet_free(nebula_planet* planet) {
    delete planet;
}

nebula_status nebula_planet_describe(const nebula_planet* planet, nebula_planet_info* info,
                                     nebula_call* call) {
    return guarded(call, [&] {
        const Planet& own = *given(planet, "the planet").planet;
        const auto distance = [&](double height) { return planet->radius * (1 + height); };
        given(info, "info") = {own.settings().name.c_str(), planet->radius,
                               distance(own.shape().lowest()), distance(own.shape().highest()),
                               distance(own.shape().sea_level().value_or(NAN))};
    });
}

nebula_status nebula_planet_sample(const nebula_planet* planet, const double* directions,
                                   size_t count, double* ground, double* surface, float* normals,
                                   float* colors, nebula_call* call) {
    return guarded(call, [&] {
        const Planet& own = *given(planet, "the planet").planet;
        if (count > 0) given(directions, "directions");
        in_batches(count, progress_of(call), [&](std::size_t first, std::size_t size) {
            std::vector<Vec3> units(size);
            for (std::size_t i = 0; i < size; ++i)
                units[i] = given_direction(directions + 3 * (first + i));
            const GroundSamples found(own.shape(), units);
            const std::vector<float>& heights = found.heights;
            std::vector<Vec3f> slopes(normals != nullptr ? size : 0);
            if (normals != nullptr) find_normals(own.shape(), Sea::filled, units, found, slopes);
            const std::vector<Material> materials =
                colors != nullptr ? own.materials(units, found, Sea::filled, 0)
                                  : std::vector<Material>{};
            for (std::size_t i = 0, at = first; i < size; ++i, ++at) {
                if (ground != nullptr) ground[at] = planet->radius * (1.0 + heights[i]);
                if (surface != nullptr)
                    surface[at] =
                        planet->radius * (1.0 + own.shape().surface(heights[i], found.water_at(i)));
                if (normals != nullptr) store(slopes[i], normals + 3 * at);
                if (colors != nullptr) store(materials[i].color.rgb, colors + 3 * at);
            }
        });
    });
}

nebula_status nebula_planet_mesh(const nebula_planet* planet, const nebula_patch* patch,
                                 int resolution, nebula_layer layer, nebula_mesh** mesh,
                                 nebula_call* call) {
    return created(mesh, call, [&] {
        const Planet& own = *given(planet, "the planet").planet;
        const std::size_t size =
            whole_between("the resolution", resolution, min_resolution, max_resolution);
        const Sea sea = sea_of(layer);
        const Progress progress = progress_of(call);
        auto made = std::make_unique<OwnedMesh>();
        SurfaceMesh& surface = made->surface;
        surface = patch != nullptr ? patch_of_sphere(*patch, size) : sphere_mesh(size);
        const double footprint = patch != nullptr
                                     ? std::ldexp(2 * mesh_footprint(size), -patch->level)
                                     : mesh_footprint(size);
        made->paint = vertex_colors(own, sea, surface.positions, footprint, progress.part(0, 0.7));
        if (patch != nullptr && own.shape().fine() != nullptr) {
            raise_fine_patch(own.shape(), sea, *patch, size, surface);
        } else if (patch != nullptr) {
            raise_patch(own.shape(), sea, surface);
        } else {
            PlanetMesh grid = build_mesh(own, size, sea, progress.part(0.7, 1));
            surface.positions = std::move(grid.positions);
            surface.normals = std::move(grid.normals);
        }
        for (Vec3f& position : surface.positions) position = Vec3(position) * planet->radius;
        static_cast<nebula_mesh&>(*made) = {surface.positions.size(),  &surface.positions[0].x,
                                            &surface.normals[0].x,     &made->paint[0].x,
                                            &surface.coordinates[0].x, surface.triangle_count(),
                                            surface.triangles.data()};
        return made;
    });
}

void nebula_mesh_free(nebula_mesh* mesh) {
    delete static_cast<OwnedMesh*>(mesh);
}

nebula_status nebula_planet_raycast(const nebula_planet* planet, const double origin[3],
                                    const double direction[3], double reach, nebula_layer layer,
                                    nebula_hit* hit, nebula_call* call) {
    return guarded(call, [&] {
        const Shape& shape = given(planet, "the planet").planet->shape();
        given(hit, "hit") = {};
        const Vec3 from = given_vector(origin, "the origin") / planet->radius;
        const Vec3 heading = given_direction(direction);
        if (!(reach >= 0))
            throw InputError(fmt::format("the reach is {}; choose 0 or more, or INFINITY", reach));
        const auto point = cast_ray(shape, sea_of(layer), from, heading, reach / planet->radius);
        if (!point) return;
        const Vec3 up(*point == Vec3(0) ? -heading : direction_of(*point));

        Vec3f normal(0);
        find_normals(shape, sea_of(layer), {&up, 1}, GroundSamples(shape, {&up, 1}), {&normal, 1});
        *hit = {1, distance(from, *point) * planet->radius};
        store(*point * planet->radius, hit->position);
        store(normal, hit->normal);
    });
}

nebula_status nebula_planet_places(const nebula_planet* planet, const double* directions,
                                   size_t count, nebula_place* places, nebula_call* call) {
    return guarded(call, [&] {
        given(planet, "the planet");
        if (count == 0) return;
        given(directions, "directions");
        given(places, "places");
        in_batches(count, progress_of(call), [&](std::size_t first, std::size_t size) {
            std::vector<Vec3> units(size);
            for (std::size_t i = 0; i < size; ++i)
                units[i] = given_direction(directions + 3 * (first + i));
            describe_places(*planet, units, {places + first, size});
        });
    });
}
