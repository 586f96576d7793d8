#pragma once

#include <optional>
#include <string>

#include "core/math/vec.h"
#include "planet/settings/bitmap.h"

namespace nebula {

/// A picture's file, and what is wanted of it.
struct PictureFile {
    std::string source;  ///< For messages.
    std::string_view bytes;
    std::size_t channels = 1;  ///< Gray (1), color (3), or color and opacity (4).

    /// These throw InputError.
    [[noreturn]] void refuse(const std::string& why) const;
    void check_size(std::uint64_t width, std::uint64_t height) const;
};

/// Turns pixels as a file has them into a Bitmap, by the same rules for every format.
class BitmapBuilder {
public:
    /// `white` is the largest value of a picture that runs from black to white. With none, its
    /// numbers are kept as they are. Throws InputError.
    BitmapBuilder(const PictureFile& file, std::size_t width, std::size_t height,
                  std::optional<std::uint16_t> white);

    /// A number that is not finite stands for a gap in the data, and becomes 0.
    void set(std::size_t x, std::size_t y, const Vec3& rgb);

    Bitmap finish() && { return std::move(bitmap_); }

private:
    Bitmap bitmap_;
    std::optional<std::uint16_t> white_;
};

}  // namespace nebula
