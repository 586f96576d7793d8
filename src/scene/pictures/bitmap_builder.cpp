#include "scene/pictures/bitmap_builder.h"

#include <fmt/core.h>

#include "core/errors.h"

namespace nebula {

void PictureFile::refuse(const std::string& why) const {
    throw InputError({source}, why);
}

void PictureFile::check_size(std::uint64_t width, std::uint64_t height) const {
    if (width == 0 || height == 0) refuse("this picture has no pixels; save it again");
    const std::uint64_t most_pixels = channels == 1 ? 21600 * 10800 : 8192 * 8192;
    if (width > most_pixels / height)
        refuse(fmt::format("this picture is {}x{}; scale it down to {}", width, height,
                           channels == 1 ? "21600x10800" : "8192x8192"));
}

BitmapBuilder::BitmapBuilder(const PictureFile& file, std::size_t width, std::size_t height,
                             std::optional<std::uint16_t> white)
    : bitmap_{width, height, file.channels}, white_(white) {
    file.check_size(width, height);
    if (white) {
        bitmap_.values.resize(width * height * file.channels, UINT16_MAX);
    } else if (file.channels == 1) {
        bitmap_.numbers.resize(width * height);
    } else {
        file.refuse(
            "this picture holds floats or signed numbers, which only a height map may; save it as "
            "PNG or JPEG");
    }
}

void BitmapBuilder::set(std::size_t x, std::size_t y, const Vec3& rgb) {
    const std::size_t first = (y * bitmap_.width + x) * bitmap_.channels;
    // The weights and the rounding that a PNG gets. They leave a gray exactly as it is.
    const double gray = (77 * rgb.r + 150 * rgb.g + 29 * rgb.b) / 256;
    if (!white_) {
        // Survey programs mark a gap with the lowest float of all.
        const float number = std::abs(gray) < 1e30 ? static_cast<float>(gray) : 0;
        bitmap_.numbers[first] = number;
        bitmap_.lowest = std::min(bitmap_.lowest, number);
        bitmap_.highest = std::max(bitmap_.highest, number);
        return;
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(bitmap_.channels, 3); ++i) {
        const auto value =
            static_cast<std::uint32_t>(bitmap_.channels == 1 ? gray : rgb[static_cast<int>(i)]);
        const std::uint32_t white = *white_;
        bitmap_.values[first + i] =
            static_cast<std::uint16_t>((std::min(value, white) * UINT16_MAX + white / 2) / white);
    }
}

}  // namespace nebula
