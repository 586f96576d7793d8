#include "planet/climate/globe_grid.h"

#include <algorithm>
#include <numeric>

#include "core/math/portable_math.h"
#include "planet/climate/balance.h"

namespace nebula {

GlobeGrid::GlobeGrid(std::size_t row_count)
    : rows(row_count), columns(2 * rows), step(pi / static_cast<double>(rows)) {
    for (std::size_t row = 0; row < rows; ++row) {
        const portable::SinCos angle = portable::sin_cos_degrees(latitude(row));
        sines.push_back(angle.sin);
        cosines.push_back(angle.cos);
    }
}

Vec2 GlobeGrid::gradient(const GlobeField& field, std::size_t cell) const {
    return Vec2((field[east_of(cell)] - field[west_of(cell)]) /
                    std::max(cosines[cell / columns], 0.2),
                field[north_of(cell)] - field[south_of(cell)]) /
           (2 * step);
}

double GlobeGrid::row_mean(const GlobeField& field, std::size_t row) const {
    const double* const first = &field[row * columns];
    return std::accumulate(first, first + columns, 0.0) / static_cast<double>(columns);
}

double GlobeGrid::mean(const GlobeField& field) const {
    double sum = 0;
    for (std::size_t row = 0; row < rows; ++row) sum += cosines[row] * row_mean(field, row);
    return sum / std::accumulate(cosines.begin(), cosines.end(), 0.0);
}

GlobeField GlobeGrid::smoothed(GlobeField field, double reach) const {
    Transport transport(*this);
    transport.mix(GlobeField(size(), reach * reach), 1);
    const GlobeField given = field;
    Balance<double>(transport, GlobeField(size(), 1)).relax(given, field, 4);
    return field;
}

GlobeGrid::Around GlobeGrid::around(const Vec2& place) const {
    const auto per_degree = static_cast<double>(rows) / 180;
    const double x = (place.x + 540) * per_degree - 0.5;
    const double y =
        std::clamp((place.y + 90) * per_degree - 0.5, 0.0, static_cast<double>(rows - 1));
    const auto column = static_cast<std::size_t>(x);
    const auto row = static_cast<std::size_t>(y);
    const Vec2f part(x - static_cast<double>(column), y - static_cast<double>(row));
    const std::size_t west = column % columns;
    const std::size_t east = west + 1 == columns ? 0 : west + 1;
    const std::size_t low = row * columns;
    const std::size_t high = std::min(row + 1, rows - 1) * columns;
    return {{low + west, low + east, high + west, high + east},
            {(1 - part.x) * (1 - part.y), part.x * (1 - part.y), (1 - part.x) * part.y,
             part.x * part.y}};
}

}  // namespace nebula
