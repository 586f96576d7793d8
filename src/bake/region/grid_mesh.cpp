#include "bake/region/grid_mesh.h"

#include <functional>

namespace nebula {
namespace {

std::array<std::array<glm::ivec2, 3>, 2> halved(const std::array<glm::ivec2, 3>& corners) {
    const auto& [from, to, apex] = corners;
    const glm::ivec2 middle = (from + to) / 2;
    return {{{apex, from, middle}, {to, apex, middle}}};
}

/// The weights of a triangle's corners at a place.
Vec3 corner_weights(const std::array<glm::ivec2, 3>& corners, const Vec2& place) {
    const Vec2 first(corners[0] - corners[2]);
    const Vec2 second(corners[1] - corners[2]);
    const Vec2 offset = place - Vec2(corners[2]);
    const Vec2 along = Vec2(dot(offset, first), dot(offset, second)) / dot(first, first);
    return {along, 1 - along.x - along.y};
}

}  // namespace

/// Calls visit(middle, half of the side that it halves, the way to a vertex that depends on it).
/// Three more of those lie at right angles to the last.
template <class Visit>
void GridMesh::from_fine_to_coarse(const Visit& visit) const {
    for (int step = 1; step < tile_cells_; step *= 2) {
        for (int y = 0; y <= cells_; y += step) {
            const bool upright = y / step % 2 == 1;
            for (int x = upright ? 0 : step; x <= cells_; x += 2 * step)
                visit(glm::ivec2(x, y), upright ? glm::ivec2(0, step) : glm::ivec2(step, 0),
                      glm::ivec2(step / 2));
        }
        for (int y = step; y < cells_; y += 2 * step) {
            for (int x = step; x < cells_; x += 2 * step) {
                const bool falling = (x / (2 * step) + y / (2 * step)) % 2 == 0;
                visit(glm::ivec2(x, y), glm::ivec2(step, falling ? step : -step),
                      glm::ivec2(step, 0));
            }
        }
    }
}

GridMesh::GridMesh(const HeightGrid& grid, std::size_t tiles, std::span<const std::uint8_t> labels,
                   float label_error)
    : grid_(grid),
      cells_(static_cast<int>(grid.size - 1)),
      tile_cells_(cells_ / static_cast<int>(tiles)),
      errors_(grid.heights.size(), HUGE_VALF) {
    from_fine_to_coarse([&](const glm::ivec2& middle, const glm::ivec2& half, const glm::ivec2&) {
        const std::array line{vertex(middle - half), vertex(middle), vertex(middle + half)};
        const auto missing = std::ranges::count_if(
            line, [&](std::size_t i) { return grid.heights[i] == HeightGrid::nothing; });
        float& error = errors_[line[1]];
        if (missing > 0) {
            error = missing == 3 ? 0 : HUGE_VALF;
            return;
        }
        error =
            std::abs(grid.heights[line[1]] - (grid.heights[line[0]] + grid.heights[line[2]]) / 2);
        if (!labels.empty() && labels[line[1]] != labels[line[0]]) error += label_error;
        if (!labels.empty() && labels[line[1]] != labels[line[2]]) error += label_error;
    });
    pass_errors_up();
}

void GridMesh::pass_errors_up() {
    from_fine_to_coarse([&](const glm::ivec2& middle, const glm::ivec2&, glm::ivec2 way) {
        float& error = errors_[vertex(middle)];
        for (int turn = 0; turn < 4; ++turn, way = {-way.y, way.x}) {
            const glm::ivec2 finer = middle + way;
            if (std::min(finer.x, finer.y) >= 0 && std::max(finer.x, finer.y) <= cells_)
                error = std::max(error, errors_[vertex(finer)]);
        }
    });
}

void GridMesh::limit_triangles(std::size_t triangles) {
    // A vertex brings at most two triangles.
    if (triangles / 2 >= errors_.size()) return;
    std::vector<float> sorted = errors_;
    const auto first_left_out = sorted.begin() + static_cast<std::ptrdiff_t>(triangles / 2);
    std::ranges::nth_element(sorted, first_left_out, std::greater());
    allowed_ = std::min(*first_left_out, std::numeric_limits<float>::max());
}

void GridMesh::pin_edges() {
    for (int edge = 0; edge <= cells_; edge += tile_cells_) {
        for (int along = 0; along <= cells_; ++along) {
            for (const std::size_t i : {vertex({edge, along}), vertex({along, edge})})
                if (errors_[i] > allowed_) errors_[i] = HUGE_VALF;
        }
    }
    pass_errors_up();
}

std::array<GridMesh::Corners, 2> GridMesh::halves_of(const glm::ivec2& tile) const {
    // Counterclockwise from above, since rows run southward.
    std::array<glm::ivec2, 4> square{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    for (glm::ivec2& corner : square) corner = (corner + tile) * tile_cells_;
    if ((tile.x + tile.y) % 2 == 1) std::ranges::rotate(square, square.begin() + 1);
    return {{{square[2], square[0], square[1]}, {square[0], square[2], square[3]}}};
}

bool GridMesh::is_halved(const Corners& corners) const {
    const glm::ivec2 sum = corners[0] + corners[1];
    return sum.x % 2 == 0 && sum.y % 2 == 0 && errors_[vertex(sum / 2)] > allowed_;
}

std::vector<std::uint32_t> GridMesh::triangles(std::size_t tile) const {
    std::vector<std::uint32_t> found;
    const auto add = [&](const auto& again, const Corners& corners) -> void {
        if (is_halved(corners)) {
            for (const Corners& half : halved(corners)) again(again, half);
        } else if (std::ranges::none_of(corners, [&](const glm::ivec2& corner) {
                       return grid_.heights[vertex(corner)] == HeightGrid::nothing;
                   })) {
            for (const glm::ivec2& corner : corners)
                found.push_back(static_cast<std::uint32_t>(vertex(corner)));
        }
    };
    const auto across = static_cast<std::size_t>(cells_ / tile_cells_);
    for (const Corners& half : halves_of({tile % across, tile / across})) add(add, half);
    return found;
}

float GridMesh::height_at(const Vec2& share) const {
    const Vec2 place = glm::clamp(share, 0.0, 1.0) * static_cast<double>(cells_);
    const auto holder = [&](const std::array<Corners, 2>& pair) {
        return std::ranges::max(pair, {}, [&](const Corners& corners) {
            const Vec3 weights = corner_weights(corners, place);
            return std::min({weights.x, weights.y, weights.z});
        });
    };
    Corners corners = holder(halves_of(glm::min(glm::ivec2(place), cells_ - 1) / tile_cells_));
    while (is_halved(corners)) corners = holder(halved(corners));
    return static_cast<float>(
        dot(corner_weights(corners, place),
            Vec3(grid_.heights[vertex(corners[0])], grid_.heights[vertex(corners[1])],
                 grid_.heights[vertex(corners[2])])));
}

}  // namespace nebula
