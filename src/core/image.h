#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/color.h"

namespace nebula {

/// Three bytes a pixel, top row first.
struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> bytes;
    std::vector<std::uint8_t>
        alpha;  ///< One byte a pixel, not premultiplied; or empty, for opaque.

    Image() = default;
    Image(std::size_t columns, std::size_t rows)
        : width(columns), height(rows), bytes(columns * rows * 3) {}

    /// Channels from 0 to 1.
    void set(std::size_t x, std::size_t y, const Vec3f& value) {
        std::uint8_t* pixel = &bytes[(y * width + x) * 3];
        pixel[0] = to_byte(value.r);
        pixel[1] = to_byte(value.g);
        pixel[2] = to_byte(value.b);
    }

    Vec3f at(std::size_t x, std::size_t y) const {
        const std::uint8_t* pixel = &bytes[(y * width + x) * 3];
        return Vec3f(pixel[0], pixel[1], pixel[2]) / 255.0F;
    }
};

}  // namespace nebula
