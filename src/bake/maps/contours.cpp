#include "bake/maps/contours.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace nebula {
namespace {

/// The four ways from a point, counterclockwise.
const std::array<glm::ivec2, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

class ContourTracer {
public:
    explicit ContourTracer(const ValueGrid& grid)
        : grid_(grid),
          size_(grid.columns, grid.rows),
          pieces_(grid.values.size()),
          traced_(grid.values.size()) {}

    std::vector<Polygon> trace() {
        std::vector<Polygon> polygons;
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                const glm::ivec2 at(x, y);
                if (!is_inside(at) || is_inside(at + four_ways[2]) || traced_[index(at)]) continue;
                // The first point of a piece is on its outer ring.
                if (pieces_[index(at)] == 0) {
                    polygons.emplace_back();
                    mark_piece(at, static_cast<std::uint32_t>(polygons.size()));
                }
                polygons[pieces_[index(at)] - 1].push_back(ring_from(at));
            }
        }
        for (Polygon& polygon : polygons) {
            if (polygon.front().size() < 4) polygon.clear();
            std::erase_if(polygon, [](const Line& ring) { return ring.size() < 4; });
        }
        std::erase(polygons, Polygon());
        return polygons;
    }

private:
    std::size_t index(const glm::ivec2& at) const {
        return static_cast<std::size_t>(at.y) * grid_.columns + static_cast<std::size_t>(at.x);
    }
    bool is_on_grid(const glm::ivec2& at) const {
        return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
    }
    bool is_inside(const glm::ivec2& at) const {
        return is_on_grid(at) && grid_.values[index(at)] > 0;
    }

    void mark_piece(const glm::ivec2& start, std::uint32_t number) {
        std::vector<glm::ivec2> waiting{start};
        pieces_[index(start)] = number;
        while (!waiting.empty()) {
            const glm::ivec2 at = waiting.back();
            waiting.pop_back();
            for (const glm::ivec2& way : four_ways) {
                if (!is_inside(at + way) || pieces_[index(at + way)] != 0) continue;
                pieces_[index(at + way)] = number;
                waiting.push_back(at + way);
            }
        }
    }

    Vec2 crossing(const glm::ivec2& inside, const glm::ivec2& way) const {
        const double own = grid_.values[index(inside)];
        // Kept off the points themselves, so that no two rings touch.
        const double share =
            is_on_grid(inside + way)
                ? std::clamp(own / (own - grid_.values[index(inside + way)]), 0.02, 0.98)
                : 0;
        return grid_.origin + grid_.step * (Vec2(inside) + Vec2(way) * share);
    }

    /// With the inside on its left, from the west side of a point.
    Line ring_from(const glm::ivec2& start) {
        Line ring;
        glm::ivec2 at = start;
        std::size_t out = 2;
        while (true) {
            const Vec2 point = crossing(at, four_ways[out]);
            if (ring.empty() || ring.back() != point) ring.push_back(point);
            if (out == 2 && traced_[index(at)]) return ring;
            if (out == 2) traced_[index(at)] = true;
            const glm::ivec2 ahead = at + four_ways[(out + 1) % 4];
            if (!is_inside(ahead)) {
                out = (out + 1) % 4;
            } else if (is_inside(ahead + four_ways[out])) {
                at = ahead + four_ways[out];
                out = (out + 3) % 4;
            } else {
                at = ahead;
            }
        }
    }

    const ValueGrid& grid_;
    glm::ivec2 size_;
    std::vector<std::uint32_t> pieces_;  ///< From 1.
    std::vector<bool> traced_;           ///< Whether a ring has passed to the west of it.
};

}  // namespace

std::vector<Polygon> polygons_above_zero(const ValueGrid& grid) {
    return ContourTracer(grid).trace();
}

// Douglas and Peucker (1973).
Line thinned(const Line& line, double tolerance) {
    if (line.size() < 3) return line;
    Line kept{line.front()};
    std::vector<std::size_t> ends{line.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        std::pair<double, std::size_t> farthest{tolerance, start};
        for (std::size_t i = start + 1; i < ends.back(); ++i)
            farthest =
                std::max(farthest, {distance_from_origin(Vec3(line[start] - line[i], 0),
                                                         Vec3(line[ends.back()] - line[i], 0)),
                                    i});
        if (farthest.second != start) {
            ends.push_back(farthest.second);
            continue;
        }
        start = ends.back();
        ends.pop_back();
        kept.push_back(line[start]);
    }
    return kept;
}

}  // namespace nebula
