#pragma once

#include <string>

#include "core/image.h"

namespace nebula {

/// The bytes of a JPEG file, without the alpha. Up to a quality of 90, hues have half the detail.
std::string encode_jpeg(const Image& image, int quality);

/// An stb_image_write callback, whose context is a std::string.
void append_to_string(void* text, void* data, int size);

}  // namespace nebula
