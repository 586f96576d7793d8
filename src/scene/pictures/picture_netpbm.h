#pragma once

#include "scene/pictures/bitmap_builder.h"

namespace nebula {

/// PGM or PPM, as bytes or as text, which stb_image misreads. Throws InputError.
Bitmap read_netpbm(const PictureFile& file);

}  // namespace nebula
