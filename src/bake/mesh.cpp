#include "bake/mesh.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "bake/cube_sphere.h"
#include "core/parallel.h"

namespace nebula {
namespace {

/// Calls task(first, end) on the rows of all faces, numbered through, in tasks of about 2,048
/// vertices.
template <class RowsTask>
void for_rows(std::size_t resolution, const Progress& progress, const RowsTask& task) {
    // Threads wait for each other at every report, so there are few.
    const std::size_t slab = 500'000 / resolution;
    const std::size_t rows = face_count * resolution;
    for (std::size_t first = 0; first < rows; first += slab) {
        progress.report(static_cast<double>(first) / static_cast<double>(rows));
        parallel_for(std::min(slab, rows - first), std::max<std::size_t>(1, 2048 / resolution),
                     [&](std::size_t begin, std::size_t end) { task(first + begin, first + end); });
    }
    progress.report(1);
}

/// Central differences, one-sided at the face's edge.
Vec3f rightward(const PlanetMesh& mesh, std::size_t at, std::size_t column) {
    return mesh.positions[column + 1 < mesh.resolution ? at + 1 : at] -
           mesh.positions[column > 0 ? at - 1 : at];
}

Vec3f upward(const PlanetMesh& mesh, std::size_t at, std::size_t row) {
    return mesh.positions[row + 1 < mesh.resolution ? at + mesh.resolution : at] -
           mesh.positions[row > 0 ? at - mesh.resolution : at];
}

void place_vertices(const Planet& planet, Sea sea, PlanetMesh& mesh, const Progress& progress) {
    const std::size_t n = mesh.resolution;
    for_rows(n, progress, [&](std::size_t begin, std::size_t end) {
        const std::span points(&mesh.positions[begin * n], (end - begin) * n);
        for (std::size_t row = begin; row < end; ++row) {
            const auto [face, own_row] = std::pair(row / n, row % n);
            for (std::size_t column = 0; column < n; ++column) {
                points[(row - begin) * n + column] =
                    face_direction(face, grid_place(column, own_row, n));
            }
        }
        std::vector<float> heights(points.size());
        planet.shape().heights(points, sea, heights);
        for (std::size_t i = 0; i < points.size(); ++i) points[i] *= 1 + heights[i];
    });
}

/// Each normal is the sum of the area vectors of the cells around its vertex. On the face's edge
/// that is only part of the sum, and is left unnormalized for join_edges().
void find_normals(PlanetMesh& mesh, const Progress& progress) {
    const std::size_t n = mesh.resolution;
    for_rows(n, progress, [&](std::size_t begin, std::size_t end) {
        for (std::size_t numbered = begin; numbered < end; ++numbered) {
            const std::size_t row = numbered % n;
            for (std::size_t column = 0; column < n; ++column) {
                const std::size_t at = numbered * n + column;
                const Vec3f area = cross(rightward(mesh, at, column), upward(mesh, at, row));
                const bool inside = row > 0 && row + 1 < n && column > 0 && column + 1 < n;
                mesh.normals[at] = inside ? normalize(area) : area;
            }
        }
    });
}

void join_edges(PlanetMesh& mesh) {
    const std::size_t n = mesh.resolution;
    using CubePoint = std::tuple<int, int, int>;
    std::vector<std::pair<CubePoint, std::size_t>> border;
    for (std::size_t face = 0; face < face_count; ++face) {
        const CubeFace& axes = cube_faces[face];
        for (std::size_t row = 0; row < n; ++row) {
            const std::size_t stride = row == 0 || row == n - 1 ? 1 : n - 1;
            for (std::size_t column = 0; column < n; column += stride) {
                const glm::ivec3 p = axes.normal * static_cast<int>(n - 1) +
                                     axes.right * lattice_step(column, n) +
                                     axes.up * lattice_step(row, n);
                border.emplace_back(CubePoint{p.x, p.y, p.z}, mesh.vertex(face, column, row));
            }
        }
    }
    std::ranges::sort(border);
    for (std::size_t first = 0, end = 0; first < border.size(); first = end) {
        Vec3f sum(0);
        for (; end < border.size() && border[end].first == border[first].first; ++end) {
            sum += mesh.normals[border[end].second];
        }
        for (std::size_t i = first; i < end; ++i) mesh.normals[border[i].second] = normalize(sum);
    }
}

}  // namespace

PlanetMesh build_mesh(const Planet& planet, std::size_t resolution, Sea sea,
                      const Progress& progress) {
    if (resolution < min_resolution || resolution > max_resolution) {
        throw InputError(fmt::format("the resolution is {}; choose one from {} to {}", resolution,
                                     min_resolution, max_resolution));
    }
    PlanetMesh mesh{resolution};
    // Touching new memory takes a fifth of the time, so that is shared out too.
    const std::array lists{&mesh.positions, &mesh.normals};
    parallel_for(2, resolution > 64 ? 1 : 2, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            lists[i]->resize(face_count * resolution * resolution);
    });
    place_vertices(planet, sea, mesh, progress.part(0, 0.9));
    find_normals(mesh, progress.part(0.9, 1));
    join_edges(mesh);
    return mesh;
}

void add_grid_triangles(std::size_t first, std::size_t resolution,
                        std::vector<std::uint32_t>& triangles) {
    for (std::size_t row = 0; row + 1 < resolution; ++row) {
        for (std::size_t column = 0; column + 1 < resolution; ++column) {
            const auto low = static_cast<std::uint32_t>(first + row * resolution + column);
            const auto high = static_cast<std::uint32_t>(low + resolution);
            triangles.insert(triangles.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

std::vector<std::uint32_t> mesh_triangles(const PlanetMesh& mesh) {
    const std::size_t cells = mesh.resolution - 1;
    std::vector<std::uint32_t> triangles;
    triangles.reserve(face_count * cells * cells * 6);
    for (std::size_t face = 0; face < face_count; ++face)
        add_grid_triangles(mesh.vertex(face, 0, 0), mesh.resolution, triangles);
    return triangles;
}

}  // namespace nebula
