#include "export/png_file.h"

#include <algorithm>

#include <png.h>

#include <zlib.h>
#include "core/errors.h"

namespace nebula {

struct PngStream::Writer {
    Sink sink;
    std::size_t rows_left = 0;
    int bits = 8;
    png_structp png = nullptr;
    png_infop info = nullptr;
    ~Writer() { png_destroy_write_struct(&png, &info); }
};

PngStream::PngStream(std::size_t width, std::size_t height, std::size_t channels, int bits,
                     Sink sink)
    : writer_(std::make_unique<Writer>()) {
    const auto fail = [](png_structp /*png*/, png_const_charp message) {
        throw Failure(std::string("cannot make a PNG: ") + message);
    };
    const auto append = [](png_structp png, png_bytep data, std::size_t size) {
        static_cast<Writer*>(png_get_io_ptr(png))
            ->sink({reinterpret_cast<const char*>(data), size});
    };
    Writer& w = *writer_;
    w.sink = std::move(sink);
    w.rows_left = height;
    w.bits = bits;
    w.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
    w.info = png_create_info_struct(w.png);
    if (w.info == nullptr) throw std::bad_alloc();
    png_set_write_fn(w.png, &w, append, [](png_structp /*png*/) {});
    // Several times as fast as the defaults, for slightly larger files.
    png_set_compression_level(w.png, 1);
    png_set_compression_strategy(w.png, Z_RLE);
    png_set_filter(w.png, 0, PNG_FILTER_SUB);
    png_set_IHDR(w.png, w.info, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
                 bits,
                 channels == 1   ? PNG_COLOR_TYPE_GRAY
                 : channels == 3 ? PNG_COLOR_TYPE_RGB
                                 : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(w.png, w.info);
}

PngStream::~PngStream() = default;

void PngStream::write_row(std::span<const std::uint8_t> bytes) {
    png_write_row(writer_->png, bytes.data());
    if (--writer_->rows_left == 0) png_write_end(writer_->png, nullptr);
}

void PngStream::write_row(std::span<const float> values) {
    std::vector<std::uint8_t> bytes(values.size() * (writer_->bits == 8 ? 1 : 2));
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (writer_->bits == 8) {
            bytes[i] = to_byte(values[i]);
            continue;
        }
        const auto word =
            static_cast<unsigned>(std::lround(std::clamp(values[i], 0.0F, 1.0F) * 65535));
        bytes[2 * i] = static_cast<std::uint8_t>(word >> 8U);
        bytes[2 * i + 1] = static_cast<std::uint8_t>(word);
    }
    write_row(bytes);
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const std::size_t channels = image.alpha.empty() ? 3 : 4;
    PngStream stream(image.width, image.height, channels, 8,
                     [&](std::string_view more) { bytes += more; });
    std::vector<std::uint8_t> row(image.width * channels);
    for (std::size_t first = 0; first < image.width * image.height; first += image.width) {
        for (std::size_t x = 0; x < image.width; ++x) {
            std::copy_n(&image.bytes[3 * (first + x)], 3, &row[channels * x]);
            if (channels == 4) row[4 * x + 3] = image.alpha[first + x];
        }
        stream.write_row(row);
    }
    return bytes;
}

}  // namespace nebula
