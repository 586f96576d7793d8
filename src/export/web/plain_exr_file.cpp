// Takes the place of maps/exr_file.cpp in a browser, which has no OpenEXR. Godot's exports need
// the format, and without compression it is little more than a header.
#include <array>
#include <bit>

#include "export/maps/exr_file.h"

namespace nebula {
namespace {

template <class... Numbers>
std::string exr_bytes(Numbers... numbers) {
    static_assert(std::endian::native == std::endian::little);
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    return bytes;
}

std::string exr_attribute(const std::string& name, const char* type, const std::string& value) {
    return name + '\0' + type + '\0' + exr_bytes(static_cast<std::int32_t>(value.size())) + value;
}

std::string exr_header(std::int32_t width, std::int32_t height, std::size_t channels) {
    constexpr std::int32_t magic = 20000630;
    constexpr std::int32_t version = 2;
    constexpr std::int32_t of_floats = 2;
    std::string names;
    for (const char name : std::string_view(channels == 1 ? "Y" : "BGR"))
        names += exr_bytes(name, '\0', of_floats, 0, 1, 1);
    const std::string window = exr_bytes(0, 0, width - 1, height - 1);
    return exr_bytes(magic, version) + exr_attribute("channels", "chlist", names + '\0') +
           exr_attribute("compression", "compression", exr_bytes('\0')) +
           exr_attribute("dataWindow", "box2i", window) +
           exr_attribute("displayWindow", "box2i", window) +
           exr_attribute("lineOrder", "lineOrder", exr_bytes('\0')) +
           exr_attribute("pixelAspectRatio", "float", exr_bytes(1.0F)) +
           exr_attribute("screenWindowCenter", "v2f", exr_bytes(0.0F, 0.0F)) +
           exr_attribute("screenWindowWidth", "float", exr_bytes(1.0F)) + '\0';
}

class PlainExrMap : public MapFile {
public:
    PlainExrMap(OutputFile& file, std::size_t width, std::size_t height, std::size_t channels)
        : file_(file), channels_(channels) {
        std::string start = exr_header(static_cast<std::int32_t>(width),
                                       static_cast<std::int32_t>(height), channels);
        // Then comes where each row begins. A row starts with its number and its size.
        const std::uint64_t first = start.size() + height * sizeof(std::uint64_t);
        const std::uint64_t step = 2 * sizeof(std::int32_t) + width * channels * sizeof(float);
        for (std::size_t row = 0; row < height; ++row) start += exr_bytes(first + row * step);
        file.write(start);
    }

    void write_row(std::span<const float> values) override {
        std::string row = exr_bytes(next_row_++, static_cast<std::int32_t>(values.size_bytes()));
        // One channel after another, in the order of their names.
        for (std::size_t channel = channels_; channel-- > 0;) {
            for (std::size_t i = channel; i < values.size(); i += channels_)
                row += exr_bytes(values[i]);
        }
        file_.write(row);
    }

private:
    OutputFile& file_;
    std::size_t channels_;
    std::int32_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<MapFile> make_exr_file(OutputFile& file, std::size_t width, std::size_t height,
                                       std::size_t channels) {
    return std::make_unique<PlainExrMap>(file, width, height, channels);
}

}  // namespace nebula
