#include "export/png_file.h"

#include <algorithm>
#include <array>
#include <deque>

#include <png.h>
#include <zlib.h>

#include "core/work/long_loops.h"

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

void PngStream::prefer_small() {
    png_set_compression_level(writer_->png, 6);
    png_set_compression_strategy(writer_->png, Z_FILTERED);
    png_set_filter(writer_->png, 0, PNG_ALL_FILTERS);
}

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

namespace {

class ImageEncoder {
public:
    explicit ImageEncoder(const PngSource& source)
        : image_(*source.image),
          content_(source.content),
          channels_(content_ <= PngContent::blue ? 1
                    : image_.alpha.empty()       ? 3
                                                 : 4),
          stream_(image_.width, image_.height, channels_, 8,
                  [this](std::string_view more) { bytes += more; }) {}

    void prefer_small() { stream_.prefer_small(); }

    void encode_until(std::size_t end_row) {
        std::vector<std::uint8_t> row(image_.width * channels_);
        for (; next_row_ < end_row; ++next_row_) {
            for (std::size_t x = 0; x < image_.width; ++x)
                copy_pixel(next_row_ * image_.width + x, &row[channels_ * x]);
            stream_.write_row(row);
        }
    }

    std::string bytes;

private:
    void copy_pixel(std::size_t pixel, std::uint8_t* to) const {
        if (channels_ == 1) {
            to[0] = image_.bytes[3 * pixel + static_cast<std::size_t>(content_)];
            return;
        }
        std::copy_n(&image_.bytes[3 * pixel], 3, to);
        if (content_ == PngContent::green_reversed) to[1] = static_cast<std::uint8_t>(255 - to[1]);
        if (channels_ == 4) to[3] = image_.alpha[pixel];
    }

    const Image& image_;
    PngContent content_;
    std::size_t channels_;
    PngStream stream_;
    std::size_t next_row_ = 0;
};

}  // namespace

std::vector<std::string> encode_pngs(std::span<const PngSource> sources, const Progress& progress) {
    constexpr std::size_t pixels_between_reports = 1U << 20U;
    std::deque<ImageEncoder> encoders;
    std::size_t rounds = 1;
    for (const PngSource& source : sources) {
        encoders.emplace_back(source);
        rounds += source.image->width * source.image->height / pixels_between_reports;
    }
    for (std::size_t round = 0; round < rounds; ++round) {
        parallel_for(sources.size(), 1, progress.item(round, rounds),
                     [&](std::size_t i, std::size_t /*end*/) {
                         encoders[i].encode_until(sources[i].image->height * (round + 1) / rounds);
                     });
    }
    std::vector<std::string> files;
    files.reserve(encoders.size());
    for (ImageEncoder& encoder : encoders) files.push_back(std::move(encoder.bytes));
    return files;
}

std::string encode_small_png(const Image& image) {
    ImageEncoder encoder({&image});
    encoder.prefer_small();
    encoder.encode_until(image.height);
    return std::move(encoder.bytes);
}

std::string encode_png(const Image& image, const Progress& progress) {
    return std::move(encode_pngs(std::array{PngSource{&image}}, progress).front());
}

}  // namespace nebula
