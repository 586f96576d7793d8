#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nebula {

/// A picture that the user brought, with 16 bits a channel, top row first.
struct Bitmap {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channels = 1;
    std::vector<std::uint16_t> values;

    /// From 0 to 1.
    float at(std::size_t x, std::size_t y, std::size_t channel = 0) const {
        return static_cast<float>(values[(y * width + x) * channels + channel]) / 65535;
    }
};

}  // namespace nebula
