#include "export/png_file.h"

#include <png.h>

#include "core/errors.h"

namespace nebula {
namespace {

struct PngWriter {
    png_structp png = nullptr;
    png_infop info = nullptr;
    ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

}  // namespace

std::string encode_png(const Image& image) {
    const auto fail = [](png_structp /*png*/, png_const_charp message) {
        throw Failure(std::string("cannot make a PNG: ") + message);
    };
    const auto append = [](png_structp png, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(png))
            ->append(reinterpret_cast<const char*>(data), size);
    };
    PngWriter writer{png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr)};
    writer.info = png_create_info_struct(writer.png);
    if (writer.info == nullptr) throw std::bad_alloc();
    std::string bytes;
    png_set_write_fn(writer.png, &bytes, append, [](png_structp /*png*/) {});
    // Several times as fast as the defaults, for slightly larger files.
    png_set_compression_level(writer.png, 1);
    png_set_filter(writer.png, 0, PNG_FILTER_SUB);
    png_set_IHDR(writer.png, writer.info, static_cast<png_uint_32>(image.width),
                 static_cast<png_uint_32>(image.height), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer.png, writer.info);
    for (std::size_t row = 0; row < image.height; ++row) {
        png_write_row(writer.png, &image.bytes[row * image.width * 3]);
    }
    png_write_end(writer.png, nullptr);
    return bytes;
}

}  // namespace nebula
