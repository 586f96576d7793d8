#pragma once

#include <filesystem>

#include "planet/bitmap.h"

namespace nebula {

/// Reads a PNG of 8 or 16 bits, or a JPEG, TGA or BMP, as gray (1 channel) or color (3). Throws
/// InputError.
Bitmap read_bitmap(const std::filesystem::path& path, std::size_t channels);

}  // namespace nebula
