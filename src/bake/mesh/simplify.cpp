#include "bake/mesh/simplify.h"

#include <algorithm>
#include <cfloat>

#include <meshoptimizer.h>

#include "bake/mesh/slivers.h"
#include "core/work/abandonable.h"

namespace nebula {
namespace {

/// Whether every edge joins exactly two triangles, which run along it in opposite senses.
bool is_watertight(const SurfaceMesh& mesh) {
    const std::vector<std::uint32_t> points = weld(mesh.positions);
    std::vector<std::uint64_t> forward;
    std::vector<std::uint64_t> backward;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::uint64_t from = points[mesh.triangles[i]];
        const std::uint64_t to = points[mesh.triangles[i % 3 == 2 ? i - 2 : i + 1]];
        from < to ? forward.push_back(from << 32U | to) : backward.push_back(to << 32U | from);
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward && std::ranges::adjacent_find(forward) == forward.end();
}

/// Where a collapse flattens a bump, it leaves two triangles back to back.
void remove_fins(const SurfaceMesh& mesh, std::vector<std::uint32_t>& triangles) {
    const std::vector<std::uint32_t> points = weld(mesh.positions);
    std::vector<std::pair<std::array<std::uint32_t, 3>, std::size_t>> sorted(triangles.size() / 3);
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        sorted[i] = {
            {points[triangles[3 * i]], points[triangles[3 * i + 1]], points[triangles[3 * i + 2]]},
            3 * i};
        std::ranges::sort(sorted[i].first);
    }
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first != sorted[i - 1].first) continue;
        std::fill_n(&triangles[sorted[i - 1].second], 3, UINT32_MAX);
        std::fill_n(&triangles[sorted[i++].second], 3, UINT32_MAX);
    }
    std::erase(triangles, UINT32_MAX);
}

void find_welded_normals(SurfaceMesh& mesh) {
    const std::vector<std::uint32_t> points = weld(mesh.positions);
    std::vector<Vec3> sums(points.size(), Vec3(0));
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::span corners(&mesh.triangles[first], 3);
        const Vec3 origin(mesh.positions[corners[0]]);
        const Vec3 area = cross(Vec3(mesh.positions[corners[1]]) - origin,
                                Vec3(mesh.positions[corners[2]]) - origin);
        for (const std::uint32_t corner : corners) sums[points[corner]] += area;
    }
    mesh.normals.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) mesh.normals[i] = normalize(sums[points[i]]);
}

/// With only the vertices that its triangles use, in the order that a GPU likes.
SurfaceMesh gathered(const SurfaceMesh& source, std::vector<std::uint32_t> triangles) {
    const std::size_t count = source.positions.size();
    meshopt_optimizeVertexCache(triangles.data(), triangles.data(), triangles.size(), count);
    SurfaceMesh mesh;
    std::vector<std::uint32_t> places(count, UINT32_MAX);
    for (std::uint32_t& vertex : triangles) {
        if (places[vertex] == UINT32_MAX) {
            places[vertex] = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(source.positions[vertex]);
            mesh.coordinates.push_back(source.coordinates[vertex]);
        }
        vertex = places[vertex];
    }
    mesh.triangles = std::move(triangles);
    return mesh;
}

std::optional<SurfaceMesh> collapsed(const SurfaceMesh& mesh, std::size_t triangles,
                                     const Progress& progress) {
    std::vector<std::uint32_t> kept(mesh.triangles.size());
    kept.resize(meshopt_simplify(kept.data(), mesh.triangles.data(), mesh.triangles.size(),
                                 &mesh.positions.front().x, mesh.positions.size(), sizeof(Vec3f),
                                 3 * triangles, FLT_MAX, 0, nullptr));
    progress.report(0.7);
    remove_fins(mesh, kept);
    if (kept.empty() || kept.size() > 3 * triangles) return std::nullopt;
    remove_slivers(mesh, kept);
    progress.report(0.9);
    SurfaceMesh made = gathered(mesh, std::move(kept));
    if (!is_watertight(made)) return std::nullopt;
    find_welded_normals(made);
    return made;
}

}  // namespace

std::optional<SurfaceMesh> simplified(const SurfaceMesh& mesh, std::size_t triangles,
                                      const Progress& progress) {
    if (mesh.triangle_count() <= triangles) return mesh;
    return run_abandonable(progress, [copy = mesh, triangles](const Progress& own) {
        return collapsed(copy, triangles, own);
    });
}

}  // namespace nebula
