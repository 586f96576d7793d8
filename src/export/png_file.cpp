#include "export/png_file.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include <png.h>
#include <zlib.h>

#include "core/math/vectorized.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

void write_chunk(const PngStream::Sink& sink, std::string_view type, std::string_view data) {
    const auto checked = [](uLong sum, std::string_view bytes) {
        return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    };
    sink(big_endian(data.size()) + std::string(type));
    sink(data);
    sink(big_endian(checked(checked(0, type), data)));
}

int color_type(std::size_t channels) {
    return channels == 1   ? PNG_COLOR_TYPE_GRAY
           : channels == 3 ? PNG_COLOR_TYPE_RGB
                           : PNG_COLOR_TYPE_RGBA;
}

/// Paeth's filter: each byte less whichever of three neighbors is nearest to their plane.
void filter_row(const std::uint8_t* row, const std::uint8_t* above, std::size_t size,
                std::size_t pixel, std::uint8_t* filtered) {
    for (std::size_t i = 0; i < pixel; ++i)
        filtered[i] = static_cast<std::uint8_t>(row[i] - above[i]);
    for_each_place(size - pixel, [=](std::size_t i) {
        // In 16 bits, of which a vector holds twice as many.
        const auto apart = [](int difference) {
            const auto narrow = static_cast<std::int16_t>(difference);
            return static_cast<std::int16_t>(narrow < 0 ? -narrow : narrow);
        };
        const std::uint8_t left = row[i];
        const std::uint8_t up = above[i + pixel];
        const std::uint8_t corner = above[i];
        const std::int16_t to_left = apart(up - corner);
        const std::int16_t to_up = apart(left - corner);
        const std::int16_t to_corner = apart(left + up - 2 * corner);
        const std::uint8_t upper = to_up <= to_corner ? up : corner;
        const std::int16_t to_upper = to_up <= to_corner ? to_up : to_corner;
        filtered[i + pixel] =
            static_cast<std::uint8_t>(row[i + pixel] - (to_left <= to_upper ? left : upper));
    });
}

}  // namespace

PngStream::PngStream(std::size_t width, std::size_t height, std::size_t channels, int bits,
                     Sink sink)
    : sink_(std::move(sink)),
      rows_left_(height),
      bits_(bits),
      pixel_bytes_(channels * (bits == 8 ? 1 : 2)),
      above_(width * pixel_bytes_) {
    if (width == 0 || height == 0) throw Failure("cannot make a PNG with no pixels");
    sink_("\x89PNG\r\n\x1a\n");
    write_chunk(
        sink_, "IHDR",
        big_endian(width) + big_endian(height) +
            std::string{static_cast<char>(bits), static_cast<char>(color_type(channels)), 0, 0, 0});
}

void PngStream::write_row(std::span<const std::uint8_t> bytes) {
    // Few enough to stay in the cache, and enough to make up for their table of codes.
    constexpr std::size_t bytes_at_once = 1U << 17U;
    filtered_.push_back(PNG_FILTER_VALUE_PAETH);
    const std::size_t start = filtered_.size();
    filtered_.resize(start + above_.size());
    filter_row(bytes.data(), above_.data(), above_.size(), pixel_bytes_, &filtered_[start]);
    std::copy_n(bytes.begin(), above_.size(), above_.begin());
    if (--rows_left_ > 0 && filtered_.size() < bytes_at_once) return;
    write_chunk(sink_, "IDAT", deflate_.compress(filtered_, rows_left_ == 0));
    filtered_.clear();
    if (rows_left_ == 0) write_chunk(sink_, "IEND", "");
}

void PngStream::write_row(std::span<const float> values) {
    std::vector<std::uint8_t> bytes(values.size() * (bits_ == 8 ? 1 : 2));
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (bits_ == 8) {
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

std::size_t channels_of(const PngSource& source) {
    return source.content <= PngContent::blue ? 1 : source.image->alpha.empty() ? 3 : 4;
}

/// The image's own bytes if they will do, and else a copy in `memory`.
std::span<const std::uint8_t> row_of(const PngSource& source, std::size_t row,
                                     std::vector<std::uint8_t>& memory) {
    const Image& image = *source.image;
    const std::size_t width = image.width;
    const std::size_t channels = channels_of(source);
    const std::uint8_t* const from = &image.bytes[3 * row * width];
    if (channels == 3 && source.content == PngContent::all) return {from, 3 * width};
    memory.resize(channels * width);
    std::uint8_t* const to = memory.data();
    if (channels == 1) {
        const auto channel = static_cast<std::size_t>(source.content);
        for (std::size_t x = 0; x < width; ++x) to[x] = from[3 * x + channel];
        return memory;
    }
    const std::uint8_t* const alpha = channels == 4 ? &image.alpha[row * width] : nullptr;
    const std::uint8_t reversal = source.content == PngContent::green_reversed ? 255 : 0;
    for (std::size_t x = 0; x < width; ++x) {
        to[channels * x] = from[3 * x];
        to[channels * x + 1] = from[3 * x + 1] ^ reversal;
        to[channels * x + 2] = from[3 * x + 2];
        if (alpha != nullptr) to[4 * x + 3] = alpha[x];
    }
    return memory;
}

class ImageEncoder {
public:
    explicit ImageEncoder(const PngSource& source)
        : source_(source),
          stream_(source.image->width, source.image->height, channels_of(source), 8,
                  [this](std::string_view more) { pieces_.emplace_back(more); }) {}

    void encode_until(std::size_t end_row) {
        std::vector<std::uint8_t> memory;
        for (; next_row_ < end_row; ++next_row_)
            stream_.write_row(row_of(source_, next_row_, memory));
    }

    /// Joined only now, since a string that grew would be copied several times.
    std::string take_bytes() {
        std::size_t size = 0;
        for (const std::string& piece : pieces_) size += piece.size();
        std::string bytes;
        bytes.reserve(size);
        for (const std::string& piece : std::exchange(pieces_, {})) bytes += piece;
        return bytes;
    }

private:
    PngSource source_;
    std::vector<std::string> pieces_;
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
    for (ImageEncoder& encoder : encoders) files.push_back(encoder.take_bytes());
    return files;
}

std::string encode_small_png(const Image& image) {
    const auto fail = [](png_structp /*png*/, png_const_charp message) {
        throw Failure(std::string("cannot make a PNG: ") + message);
    };
    const auto append = [](png_structp png, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(png))
            ->append(reinterpret_cast<const char*>(data), size);
    };
    struct Writer {
        png_structp png = nullptr;
        png_infop info = nullptr;
        ~Writer() { png_destroy_write_struct(&png, &info); }
    } w;
    w.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
    w.info = png_create_info_struct(w.png);
    if (w.info == nullptr) throw std::bad_alloc();
    std::string bytes;
    png_set_write_fn(w.png, &bytes, append, [](png_structp /*png*/) {});
    png_set_compression_level(w.png, 6);
    png_set_compression_strategy(w.png, Z_FILTERED);
    png_set_filter(w.png, 0, PNG_ALL_FILTERS);
    png_set_IHDR(w.png, w.info, static_cast<png_uint_32>(image.width),
                 static_cast<png_uint_32>(image.height), 8, color_type(channels_of({&image})),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(w.png, w.info);
    std::vector<std::uint8_t> memory;
    for (std::size_t row = 0; row < image.height; ++row)
        png_write_row(w.png, row_of({&image}, row, memory).data());
    png_write_end(w.png, nullptr);
    return bytes;
}

std::string encode_png(const Image& image, const Progress& progress) {
    return std::move(encode_pngs(std::array{PngSource{&image}}, progress).front());
}

}  // namespace nebula
