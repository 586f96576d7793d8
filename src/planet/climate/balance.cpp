#include "planet/climate/balance.h"

#include <algorithm>

namespace nebula {
namespace {

double reciprocal(double x) {
    return 1 / x;
}
Swing reciprocal(const Swing& x) {
    return Swing{x.real, -x.imaginary} * (1 / (x.real * x.real + x.imaginary * x.imaginary));
}

}  // namespace

void Transport::mix(const GlobeField& strengths, double eastward) {
    for (std::size_t row = 0, cell = 0; row < grid.rows; ++row) {
        const double cosine = grid.cosines[row];
        const double across = eastward / (grid.step * grid.step * cosine * cosine);
        const auto toward = [&](std::size_t other) {
            return (cosine + grid.cosines[other]) / (2 * cosine * grid.step * grid.step);
        };
        const double south = row == 0 ? 0 : toward(row - 1);
        const double north = row + 1 == grid.rows ? 0 : toward(row + 1);
        for (std::size_t column = 0; column < grid.columns; ++column, ++cell) {
            const auto add = [&](double& side, std::size_t other, double factor) {
                const double rate = factor * (strengths[cell] + strengths[other]) / 2;
                side += rate;
                loss[cell] += rate;
            };
            add(from[cell].west, column == 0 ? cell + grid.columns - 1 : cell - 1, across);
            add(from[cell].east, column + 1 == grid.columns ? cell - column : cell + 1, across);
            add(from[cell].south, grid.south_of(cell), south);
            add(from[cell].north, grid.north_of(cell), north);
        }
    }
}

void Transport::carry(const std::vector<Vec2>& velocities, bool heaps) {
    for (std::size_t row = 0, cell = 0; row < grid.rows; ++row) {
        const double cosine = grid.cosines[row];
        const double across = 0.5 / (grid.step * cosine);
        const double south = row == 0 ? 0 : across * (cosine + grid.cosines[row - 1]) / 2;
        const double north =
            row + 1 == grid.rows ? 0 : across * (cosine + grid.cosines[row + 1]) / 2;
        for (std::size_t column = 0; column < grid.columns; ++column, ++cell) {
            const auto add = [&](double& side, double inflow) {
                side += std::max(inflow, 0.0);
                loss[cell] += std::max(heaps ? -inflow : inflow, 0.0);
            };
            const Vec2& own = velocities[cell];
            add(from[cell].west,
                across * (own.x + velocities[column == 0 ? cell + grid.columns - 1 : cell - 1].x));
            add(from[cell].east,
                -across *
                    (own.x + velocities[column + 1 == grid.columns ? cell - column : cell + 1].x));
            add(from[cell].south, south * (own.y + velocities[grid.south_of(cell)].y));
            add(from[cell].north, -north * (own.y + velocities[grid.north_of(cell)].y));
        }
    }
}

// Thomas's algorithm for all of a row but its first cell, which closes the ring.
template <class Number>
Balance<Number>::Balance(const Transport& transport, const std::vector<Number>& decays)
    : transport_(transport), pivots_(decays.size()), ties_(decays.size()) {
    const auto& from = transport.from;
    for (std::size_t first = 0; first < decays.size(); first += transport.grid.columns) {
        const std::size_t last = first + transport.grid.columns - 1;
        const auto diagonal = [&](std::size_t cell) {
            return decays[cell] + Number{transport.loss[cell]};
        };
        pivots_[first + 1] = reciprocal(diagonal(first + 1));
        ties_[first + 1] = pivots_[first + 1] * from[first + 1].west;
        for (std::size_t i = first + 2; i <= last; ++i) {
            pivots_[i] =
                reciprocal(diagonal(i) - pivots_[i - 1] * (from[i].west * from[i - 1].east));
            ties_[i] = ties_[i - 1] * pivots_[i] * from[i].west;
        }
        ties_[last] = ties_[last] + pivots_[last] * from[last].east;
        for (std::size_t i = last - 1; i > first; --i)
            ties_[i] = ties_[i] + ties_[i + 1] * (pivots_[i] * from[i].east);
        pivots_[first] = reciprocal(diagonal(first) - ties_[first + 1] * from[first].east -
                                    ties_[last] * from[first].west);
    }
}

template <class Number>
void Balance<Number>::relax_row(std::size_t row, const std::vector<Number>& sources,
                                std::vector<Number>& field, double haste,
                                std::vector<Number>& own) const {
    const GlobeGrid& grid = transport_.grid;
    const std::size_t count = grid.columns;
    const std::size_t first = row * count;
    const Transport::Sides* const from = &transport_.from[first];
    const Number* const south = &field[grid.south_of(first)];
    const Number* const north = &field[grid.north_of(first)];
    const Number* const pivots = &pivots_[first];
    const auto given = [&](std::size_t i) {
        return sources[first + i] + south[i] * from[i].south + north[i] * from[i].north;
    };
    own[0] = {};
    for (std::size_t i = 1; i < count; ++i)
        own[i] = given(i) * pivots[i] + own[i - 1] * (pivots[i] * from[i].west);
    for (std::size_t i = count - 2; i > 0; --i)
        own[i] = own[i] + own[i + 1] * (pivots[i] * from[i].east);
    own[0] = (given(0) + own[1] * from[0].east + own[count - 1] * from[0].west) * pivots[0];
    for (std::size_t i = 0; i < count; ++i)
        field[first + i] =
            field[first + i] + (own[i] + ties_[first + i] * own[0] - field[first + i]) * haste;
}

template <class Number>
void Balance<Number>::relax(const std::vector<Number>& sources, std::vector<Number>& field,
                            int sweeps, double haste) const {
    std::vector<Number> own(transport_.grid.columns);
    for (int half = 0; half < 2 * sweeps; ++half) {
        for (auto row = static_cast<std::size_t>(half % 2); row < transport_.grid.rows; row += 2)
            relax_row(row, sources, field, haste, own);
    }
}

template class Balance<double>;
template class Balance<Swing>;

}  // namespace nebula
