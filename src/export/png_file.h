#pragma once

#include <string>

#include "core/image.h"

namespace nebula {

/// The bytes of a PNG file.
std::string encode_png(const Image& image);

}  // namespace nebula
