#pragma once

#include <cstdint>
#include <vector>

#include "core/math/vec.h"
#include "core/work/progress.h"
#include "planet/planet.h"

namespace nebula {

/// A planet's surface, in its own frame and in units of its radius. Each of the six faces has its
/// own grid of vertices; along shared edges, positions and normals are the same to the bit.
struct PlanetMesh {
    std::size_t resolution = 0;  ///< Vertices along a face's edge.
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;

    /// Columns run rightward and rows upward.
    std::size_t vertex(std::size_t face, std::size_t column, std::size_t row) const {
        return (face * resolution + row) * resolution + column;
    }
};

/// Throws InputError for a resolution outside min_resolution..max_resolution.
PlanetMesh build_mesh(const Planet& planet, std::size_t resolution, Sea sea = Sea::filled,
                      const Progress& progress = {});

/// A grid of vertices, row by row from `first`, added to a list of triangles as mesh_triangles()
/// has them.
void add_grid_triangles(std::size_t first, std::size_t resolution,
                        std::vector<std::uint32_t>& triangles);

/// Three vertices a triangle, counterclockwise from outside. Each cell of the grid is cut from its
/// lower left corner to its upper right.
std::vector<std::uint32_t> mesh_triangles(const PlanetMesh& mesh);

}  // namespace nebula
