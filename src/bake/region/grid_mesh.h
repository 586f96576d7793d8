#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bake/region/height_grid.h"

namespace nebula {

/// Triangles over a grid of 2^n + 1 heights, in square tiles. They are right triangles that are
/// halved where the ground needs it, and a halving forces those that it needs in turn, so there are
/// no cracks. The grid must outlive it.
class GridMesh {
public:
    /// Where neighbors have different `labels`, which may be empty, triangles are kept small.
    GridMesh(const HeightGrid& grid, std::size_t tiles, std::span<const std::uint8_t> labels,
             float label_error);

    /// Keeps at most so many, apart from those that the tiles need.
    void limit_triangles(std::size_t triangles);
    void limit_error(float error) { allowed_ = error; }

    /// The tiles' edges stay as they are now, so that any two levels of detail fit together.
    void pin_edges();

    /// Three vertices of the grid each, counterclockwise from above. Tiles count row by row. A
    /// triangle with a corner where the grid has nothing is left out.
    std::vector<std::uint32_t> triangles(std::size_t tile) const;

    /// On the flat triangles.
    float height_at(const Vec2& share) const;

private:
    /// The ends of its long side, and then its right angle.
    using Corners = std::array<glm::ivec2, 3>;

    std::size_t vertex(const glm::ivec2& place) const {
        return static_cast<std::size_t>(place.y) * grid_.size + static_cast<std::size_t>(place.x);
    }
    template <class Visit>
    void from_fine_to_coarse(const Visit& visit) const;
    void pass_errors_up();
    std::array<Corners, 2> halves_of(const glm::ivec2& tile) const;
    bool is_halved(const Corners& corners) const;

    const HeightGrid& grid_;
    int cells_;
    int tile_cells_;
    std::vector<float> errors_;  ///< What leaving each vertex out would cost.
    float allowed_ = -1;
};

}  // namespace nebula
