#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/work/progress.h"
#include "export/quick_deflate.h"

namespace nebula {

/// Encodes a PNG row by row, so that a picture of any size takes little memory.
class PngStream {
public:
    using Sink = std::function<void(std::string_view)>;

    /// 1 channel is gray, 3 color and 4 color with alpha; each has 8 or 16 bits.
    PngStream(std::size_t width, std::size_t height, std::size_t channels, int bits, Sink sink);

    /// Top row first. After the last one the file is complete.
    void write_row(std::span<const std::uint8_t> bytes);

    /// Values from 0 to 1.
    void write_row(std::span<const float> values);

private:
    Sink sink_;
    std::size_t rows_left_;
    int bits_;
    std::size_t pixel_bytes_;
    std::vector<std::uint8_t> above_;
    std::vector<std::uint8_t> filtered_;  ///< The rows that wait to be compressed.
    QuickDeflate deflate_;
};

/// The bytes of a PNG file.
std::string encode_png(const Image& image, const Progress& progress = {});

/// The same picture in a smaller file, which takes far longer to make.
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
