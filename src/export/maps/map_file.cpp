#include "export/maps/map_file.h"

#include <bit>

#include "export/maps/exr_file.h"
#include "export/png_file.h"

namespace nebula {
namespace {

class PngMap : public MapFile {
public:
    PngMap(OutputFile& file, std::size_t width, std::size_t height, std::size_t channels, int bits)
        : stream_(width, height, channels, bits,
                  [&file](std::string_view bytes) { file.write(bytes); }) {}
    void write_row(std::span<const float> values) override { stream_.write_row(values); }

private:
    PngStream stream_;
};

class RawMap : public MapFile {
public:
    explicit RawMap(OutputFile& file) : file_(file) {}
    void write_row(std::span<const float> values) override {
        static_assert(std::endian::native == std::endian::little);
        file_.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    }

private:
    OutputFile& file_;
};

}  // namespace

std::unique_ptr<MapFile> make_map_file(OutputFile& file, MapEncoding encoding, std::size_t width,
                                       std::size_t height, std::size_t channels) {
    if (encoding == MapEncoding::exr) return make_exr_file(file, width, height, channels);
    if (encoding == MapEncoding::r32) return std::make_unique<RawMap>(file);
    return std::make_unique<PngMap>(file, width, height, channels,
                                    encoding == MapEncoding::png16 ? 16 : 8);
}

}  // namespace nebula
