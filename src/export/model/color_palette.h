#pragma once

#include <unordered_map>

#include "core/image.h"

namespace nebula {

/// Numbers colors of 8 bits a channel, to give each a cell of a texture. A triangle then has one
/// UV, in the middle of its cell, so no mipmap blurs it.
class ColorPalette {
public:
    static constexpr std::size_t cell = 4;  ///< Pixels; a block of a compressed texture.

    /// From 0, in the order in which they first come.
    std::size_t number_of(const Color& color);

    const std::vector<Color>& colors() const { return colors_; }

    /// A square whose side is a power of two, which no engine will rescale.
    Image image() const;

    /// In that image, so only once all colors have come.
    Vec2f coordinates(std::size_t number) const;

private:
    std::vector<Color> colors_;
    std::unordered_map<std::uint32_t, std::size_t> numbers_;
    std::size_t across_ = 1;  ///< Cells.
};

}  // namespace nebula
