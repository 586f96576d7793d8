#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/image.h"
#include "core/work/progress.h"

namespace nebula {

/// Encodes a PNG row by row, so that a picture of any size takes little memory.
class PngStream {
public:
    using Sink = std::function<void(std::string_view)>;

    /// 1 channel is gray, 3 color and 4 color with alpha; each has 8 or 16 bits.
    PngStream(std::size_t width, std::size_t height, std::size_t channels, int bits, Sink sink);
    PngStream(const PngStream&) = delete;
    PngStream& operator=(const PngStream&) = delete;
    ~PngStream();

    /// Before the first row. It takes several times as long.
    void prefer_small();

    /// Top row first. After the last one the file is complete.
    void write_row(std::span<const std::uint8_t> bytes);

    /// Values from 0 to 1.
    void write_row(std::span<const float> values);

private:
    struct Writer;
    std::unique_ptr<Writer> writer_;
};

/// The bytes of a PNG file.
std::string encode_png(const Image& image, const Progress& progress = {});

/// The same picture in a smaller file, which takes several times as long to make.
std::string encode_small_png(const Image& image);

/// One channel alone makes a gray picture.
enum class PngContent { red, green, blue, all, green_reversed };

struct PngSource {
    const Image* image = nullptr;
    PngContent content = PngContent::all;
};

/// Side by side, on several threads.
std::vector<std::string> encode_pngs(std::span<const PngSource> sources, const Progress& progress);

}  // namespace nebula
