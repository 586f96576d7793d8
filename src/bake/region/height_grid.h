#pragma once

#include <algorithm>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

/// Between four neighbors of a square of `size`, at a place counted in them. Beyond the edge, the
/// edge's values hold.
template <class Lookup>
auto between_neighbors(std::size_t size, const Vec2& place, const Lookup& at) {
    const auto last = static_cast<double>(size - 1);
    const Vec2 kept = glm::clamp(place, 0.0, last);
    const glm::uvec2 cell(glm::min(kept, last - 1));
    const Vec2f within(kept - Vec2(cell));
    const auto row = [&](std::size_t first) {
        return glm::mix(at(first), at(first + 1), within.x);
    };
    return glm::mix(row(cell.y * size + cell.x), row((cell.y + 1) * size + cell.x), within.y);
}

/// Heights over a region. Rows run from the north, and the outermost lie on its edges.
struct HeightGrid {
    static constexpr float nothing = -HUGE_VALF;

    std::size_t size = 0;
    std::vector<float> heights;

    /// As RegionFrame::share_of() has it.
    Vec2 share_of(std::size_t vertex) const {
        return Vec2(glm::uvec2(vertex % size, vertex / size)) / static_cast<double>(size - 1);
    }

    float at(const Vec2& share) const {
        return between_neighbors(size, share * static_cast<double>(size - 1),
                                 [&](std::size_t i) { return heights[i]; });
    }

    Vec3f normal(std::size_t vertex, double extent) const {
        const auto slope = [&](std::size_t along, std::size_t stride) {
            const std::size_t back = along > 0 ? 1 : 0;
            const std::size_t on = along + 1 < size ? 1 : 0;
            return (heights[vertex + on * stride] - heights[vertex - back * stride]) *
                   static_cast<double>(size - 1) / (extent * static_cast<double>(back + on));
        };
        return normalize(Vec3(-slope(vertex % size, 1), slope(vertex / size, size), 1));
    }
};

}  // namespace nebula
