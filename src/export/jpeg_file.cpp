#include "export/jpeg_file.h"

#include <stb/stb_image_write.h>

namespace nebula {

void append_to_string(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data),
                                            static_cast<std::size_t>(size));
}

std::string encode_jpeg(const Image& image, int quality) {
    std::string bytes;
    stbi_write_jpg_to_func(append_to_string, &bytes, static_cast<int>(image.width),
                           static_cast<int>(image.height), 3, image.bytes.data(), quality);
    return bytes;
}

}  // namespace nebula
