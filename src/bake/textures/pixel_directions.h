#pragma once

#include <functional>
#include <span>

#include "core/math/vec.h"
#include "core/math/vectorized.h"

namespace nebula {

/// The unit direction of each pixel's center in a picture of a planet.
class PixelDirections {
public:
    PixelDirections() = default;

    /// From direction_of(column, row), which a row then calls in vectors if it can.
    template <std::invocable<double, double> Function>
    PixelDirections(Function direction_of)
        : fill_([direction_of = std::move(direction_of)](double first_column, double row,
                                                         std::span<Vec3> found) {
              vectorized([&, first_column, row, found] {
                  fill_row(direction_of, first_column, row, found.data(),
                           static_cast<int>(found.size()));
              });
          }) {}

    void fill(double first_column, double row, std::span<Vec3> found) const {
        fill_(first_column, row, found);
    }

    Vec3 operator()(double column, double row) const {
        Vec3 direction(0);
        fill(column, row, {&direction, 1});
        return direction;
    }

private:
    template <class Function>
    static void fill_row(const Function& direction_of, double first_column, double row,
                         Vec3* __restrict found, int count) {
        for (int i = 0; i < count; ++i) found[i] = direction_of(first_column + i, row);
    }

    std::function<void(double, double, std::span<Vec3>)> fill_;
};

}  // namespace nebula
