#pragma once

#include <array>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

inline constexpr std::size_t month_count = 12;

using GlobeField = std::vector<double>;
using MonthlyField = std::array<GlobeField, month_count>;

/// Cells of longitude and latitude, row by row from the south and eastward from longitude -180.
class GlobeGrid {
public:
    explicit GlobeGrid(std::size_t row_count);

    std::size_t size() const { return rows * columns; }
    double latitude(std::size_t row) const {
        return (static_cast<double>(row) + 0.5) * 180 / static_cast<double>(rows) - 90;
    }
    double longitude(std::size_t column) const { return latitude(column) - 90; }

    std::size_t east_of(std::size_t cell) const {
        return (cell + 1) % columns == 0 ? cell + 1 - columns : cell + 1;
    }
    std::size_t west_of(std::size_t cell) const {
        return cell % columns == 0 ? cell + columns - 1 : cell - 1;
    }
    /// At a pole, the cell itself.
    std::size_t north_of(std::size_t cell) const {
        return cell + columns < size() ? cell + columns : cell;
    }
    std::size_t south_of(std::size_t cell) const { return cell >= columns ? cell - columns : cell; }

    /// Eastward and northward, in a radian.
    Vec2 gradient(const GlobeField& field, std::size_t cell) const;
    double row_mean(const GlobeField& field, std::size_t row) const;
    double mean(const GlobeField& field) const;

    /// Over about so many radians.
    GlobeField smoothed(GlobeField field, double reach) const;

    /// The four cells around a place, for blending.
    struct Around {
        std::array<std::size_t, 4> cells;
        std::array<float, 4> weights;

        template <class Value>
        Value blend(const std::vector<Value>& values) const {
            Value sum(0);
            for (std::size_t i = 0; i < 4; ++i) sum += values[cells[i]] * Value(weights[i]);
            return sum;
        }
    };
    Around around(const Vec2& place) const;

    std::size_t rows;
    std::size_t columns;
    double step;                ///< In radians.
    std::vector<double> sines;  ///< Of each row's latitude.
    std::vector<double> cosines;
};

}  // namespace nebula
