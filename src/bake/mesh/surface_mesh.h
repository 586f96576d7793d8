#pragma once

#include <span>

#include "bake/mesh/mesh.h"

namespace nebula {

/// A closed mesh around a planet's center, in its frame and radii, with its triangles in any
/// arrangement. Vertices are split along the cube's edges, so each belongs to one face.
struct SurfaceMesh {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec2f> coordinates;        ///< Into the atlas.
    std::vector<std::uint32_t> triangles;  ///< Three vertices each, counterclockwise from outside.

    std::size_t triangle_count() const { return triangles.size() / 3; }
};

SurfaceMesh surface_mesh(PlanetMesh grid, const Progress& progress = {});

/// With its vertices at a distance of 1.
SurfaceMesh sphere_mesh(std::size_t resolution);

constexpr std::size_t grid_triangles(std::size_t resolution) {
    return 12 * (resolution - 1) * (resolution - 1);
}

/// The highest that has no more triangles, or else the lowest of all.
std::size_t resolution_within(std::size_t triangles);

/// For each position, a number that it shares with those of the same bits. They count up from 0 in
/// the order in which the positions first appear.
std::vector<std::uint32_t> weld(std::span<const Vec3f> positions);

/// Unit vectors along rising u, by MikkTSpace's rule, so a program that makes its own gets the
/// same. Normal x tangent points up in the texture.
std::vector<Vec3f> mesh_tangents(const SurfaceMesh& mesh, const Progress& progress = {});

}  // namespace nebula
