#pragma once

#include <filesystem>

#include "scene/sources.h"

namespace nebula {

/// Reads a PNG, TIFF, JPEG, PGM, PPM, TGA or BMP, as gray (1 channel), color (3), or color and
/// opacity (4); or an EXR, as gray. Throws InputError.
Bitmap read_bitmap(const Sources& sources, const std::filesystem::path& path, std::size_t channels);

/// The same, for one that is in memory.
Bitmap decode_bitmap(const Importers& importers, const PictureFile& file);

}  // namespace nebula
