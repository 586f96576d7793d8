#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

using Line = std::vector<Vec2>;

/// Its outer ring runs counterclockwise, and those of its holes after it clockwise. Each ends where
/// it starts.
using Polygon = std::vector<Line>;

/// Values at evenly spaced points, row by row from the bottom.
struct ValueGrid {
    Vec2 origin{0};
    Vec2 step{1};
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<float> values;

    Vec2 point(std::size_t index) const {
        return origin + step * Vec2(glm::uvec2(index % columns, index / columns));
    }
};

/// Where the values are above 0. At the grid's edge they are cut off along it.
std::vector<Polygon> polygons_above_zero(const ValueGrid& grid);

/// Without the points that lie within `tolerance` of the line through those that are kept.
Line thinned(const Line& line, double tolerance);

}  // namespace nebula
