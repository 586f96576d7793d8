#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nebula {

/// A picture that the user brought, top row first.
struct Bitmap {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channels = 1;
    std::vector<std::uint16_t> values;  ///< From black to white.

    /// In place of `values`, for a height map whose file holds floats or signed numbers.
    std::vector<float> numbers;
    float lowest = 0;  ///< 0 and 1, unless the numbers go beyond them.
    float highest = 1;

    /// From `lowest` to `highest`.
    float at(std::size_t x, std::size_t y, std::size_t channel = 0) const {
        const std::size_t place = (y * width + x) * channels + channel;
        return numbers.empty() ? static_cast<float>(values[place]) / 65535 : numbers[place];
    }
};

}  // namespace nebula
