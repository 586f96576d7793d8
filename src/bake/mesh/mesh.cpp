#include "bake/mesh/mesh.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "bake/mesh/cube_sphere.h"
#include "core/math/vectorized.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

/// Calls task(first, end) on the rows of all faces, numbered through, in tasks of about 2,048
/// vertices.
template <class RowsTask>
void for_rows(std::size_t resolution, const Progress& progress, const RowsTask& task) {
    parallel_for(face_count * resolution, 2048 / std::clamp<std::size_t>(resolution, 1, 2048),
                 progress, task);
}

void place_vertices(const Planet& planet, Sea sea, PlanetMesh& mesh, const Progress& progress) {
    const std::size_t n = mesh.resolution;
    std::vector<double> places(n);
    for (std::size_t i = 0; i < n; ++i) places[i] = grid_place(i, i, n).x;
    for_rows(n, progress, [&](std::size_t begin, std::size_t end) {
        const std::span points(&mesh.positions[begin * n], (end - begin) * n);
        vectorized([&] {
            for (std::size_t row = begin; row < end; ++row) {
                Vec3f* const line = &mesh.positions[row * n];
                const std::size_t face = row / n;
                const double up = places[row % n];
                const std::span across = places;
                for (std::size_t column = 0; column < across.size(); ++column)
                    line[column] = face_direction(face, {across[column], up});
            }
        });
        std::vector<float> heights(points.size());
        planet.shape().heights(points, sea, heights);
        vectorized([&] {
            for (std::size_t i = 0; i < points.size(); ++i) points[i] *= 1 + heights[i];
        });
    });
}

/// Each normal is the sum of the area vectors of the cells around its vertex, by central
/// differences. On the face's edge they are one-sided and give only part of the sum, which is left
/// unnormalized for join_edges().
void find_normals(PlanetMesh& mesh, const Progress& progress) {
    const std::size_t n = mesh.resolution;
    const auto find_row = [&](std::size_t numbered) {
        const Vec3f* const line = &mesh.positions[numbered * n];
        const Vec3f* const below = numbered % n > 0 ? line - n : line;
        const Vec3f* const above = numbered % n + 1 < n ? line + n : line;
        Vec3f* const normals = &mesh.normals[numbered * n];
        const auto area = [&](std::size_t left, std::size_t column, std::size_t right) {
            return cross(line[right] - line[left], above[column] - below[column]);
        };
        normals[0] = area(0, 0, 1);
        normals[n - 1] = area(n - 2, n - 1, n - 1);
        if (below == line || above == line) {
            for (std::size_t i = 1; i < n - 1; ++i) normals[i] = area(i - 1, i, i + 1);
        } else {
            for (std::size_t i = 1; i < n - 1; ++i) normals[i] = normalize(area(i - 1, i, i + 1));
        }
    };
    for_rows(n, progress, [&](std::size_t begin, std::size_t end) {
        vectorized([&] {
            for (std::size_t row = begin; row < end; ++row) find_row(row);
        });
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
