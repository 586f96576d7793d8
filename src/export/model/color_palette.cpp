#include "export/model/color_palette.h"

namespace nebula {

std::size_t ColorPalette::number_of(const Color& color) {
    const auto hex = static_cast<std::uint32_t>(to_byte(color.rgb.r) * 65536 +
                                                to_byte(color.rgb.g) * 256 + to_byte(color.rgb.b));
    const auto [entry, is_new] = numbers_.try_emplace(hex, colors_.size());
    if (is_new) colors_.push_back(color_of(hex));
    if (colors_.size() > across_ * across_) across_ *= 2;
    return entry->second;
}

Image ColorPalette::image() const {
    Image image(cell * across_, cell * across_);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x)
            image.set(x, y, colors_[(y / cell * across_ + x / cell) % colors_.size()].rgb);
    }
    return image;
}

Vec2f ColorPalette::coordinates(std::size_t number) const {
    const std::size_t row = number / across_;
    return (Vec2f(number % across_, row) + 0.5F) / static_cast<float>(across_);
}

}  // namespace nebula
