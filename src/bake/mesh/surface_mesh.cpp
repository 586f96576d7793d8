#include "bake/mesh/surface_mesh.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "bake/mesh/cube_sphere.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

/// The unit vector along its part that is square to `normal`, or zero if it has none.
Vec3 leveled(const Vec3& vector, const Vec3& normal) {
    const Vec3 level = vector - normal * dot(vector, normal);
    return length_squared(level) > 0 ? normalize(level) : Vec3(0);
}

}  // namespace

SurfaceMesh surface_mesh(PlanetMesh grid, const Progress& progress) {
    const std::size_t n = grid.resolution;
    SurfaceMesh mesh{.triangles = mesh_triangles(grid)};
    mesh.coordinates.reserve(grid.positions.size());
    for (std::size_t i = 0; i < grid.positions.size(); ++i) {
        report_seldom(progress, i, grid.positions.size());
        mesh.coordinates.push_back(
            atlas::coordinates(i / (n * n), grid_place(i % n, i / n % n, n)));
    }
    mesh.positions = std::move(grid.positions);
    mesh.normals = std::move(grid.normals);
    return mesh;
}

SurfaceMesh sphere_mesh(std::size_t resolution) {
    const std::size_t n = resolution;
    PlanetMesh grid{n};
    for (std::size_t i = 0; i < face_count * n * n; ++i)
        grid.positions.push_back(face_direction(i / (n * n), grid_place(i % n, i / n % n, n)));
    grid.normals = grid.positions;
    return surface_mesh(std::move(grid));
}

std::size_t resolution_within(std::size_t triangles) {
    const auto cells = static_cast<std::size_t>(std::sqrt(static_cast<double>(triangles) / 12));
    return std::clamp<std::size_t>(cells + 1, min_resolution, max_resolution);
}

std::vector<std::uint32_t> weld(std::span<const Vec3f> positions) {
    std::vector<std::uint32_t> numbers(positions.size());
    meshopt_generateVertexRemap(numbers.data(), nullptr, positions.size(), positions.data(),
                                positions.size(), sizeof(Vec3f));
    return numbers;
}

// Each triangle gives each of its corners its own direction of rising u, weighted by its angle
// there; both are first laid level with that corner's normal.
std::vector<Vec3f> mesh_tangents(const SurfaceMesh& mesh, const Progress& progress) {
    std::vector<Vec3f> sums(mesh.positions.size(), Vec3f(0));
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        report_seldom(progress, first, mesh.triangles.size());
        const std::uint32_t* corners = &mesh.triangles[first];
        const auto edge = [&](std::size_t from, std::size_t to) {
            return Vec3(mesh.positions[corners[to % 3]]) - Vec3(mesh.positions[corners[from]]);
        };
        const Vec2 one(mesh.coordinates[corners[1]] - mesh.coordinates[corners[0]]);
        const Vec2 two(mesh.coordinates[corners[2]] - mesh.coordinates[corners[0]]);
        const Vec3 rising =
            (edge(0, 1) * two.y - edge(0, 2) * one.y) * (one.x * two.y - one.y * two.x);
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 normal(mesh.normals[corners[i]]);
            const double cosine =
                dot(leveled(edge(i, i + 1), normal), leveled(edge(i, i + 2), normal));
            const auto angle =
                static_cast<double>(std::acos(static_cast<float>(std::clamp(cosine, -1.0, 1.0))));
            sums[corners[i]] += Vec3f(leveled(rising, normal) * angle);
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        // Triangles with no area in the texture give nothing.
        const Vec3 face_right(cube_faces[atlas::face_at(mesh.coordinates[i])].right);
        sums[i] = leveled(sums[i] == Vec3f(0) ? face_right : Vec3(sums[i]), mesh.normals[i]);
    }
    return sums;
}

}  // namespace nebula
