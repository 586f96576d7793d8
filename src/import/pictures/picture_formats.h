#pragma once

#include "scene/pictures/bitmap_builder.h"

/// The formats that need libraries of their own. Each reader throws InputError.
namespace nebula {

/// Its first picture, which in a file with overviews is the largest.
Bitmap read_tiff(const PictureFile& file);

Bitmap read_exr(const PictureFile& file);

}  // namespace nebula
