#include "scene/pictures/bitmap_file.h"

#include <memory>

#include <fmt/core.h>
#include <stb/stb_image.h>

#include "core/text.h"
#include "scene/pictures/picture_netpbm.h"

namespace nebula {
namespace {

using namespace std::string_view_literals;

bool begins_with_any(const PictureFile& file, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks,
                               [&](std::string_view mark) { return file.bytes.starts_with(mark); });
}

[[noreturn]] void refuse_format(const PictureFile& file) {
    const char* const formats = file.channels == 1 ? "PNG, TIFF or EXR" : "PNG or JPEG";
    const std::string ending =
        ascii_lowercase(std::filesystem::path(file.source).extension().string());
    for (const auto& [extension, name] : {std::pair{".webp", "WebP pictures"},
                                          {".avif", "AVIF pictures"},
                                          {".heic", "HEIC pictures"},
                                          {".jp2", "JPEG 2000 pictures"},
                                          {".dds", "DDS textures"},
                                          {".ktx2", "KTX textures"},
                                          {".pfm", "PFM pictures"},
                                          {".pam", "PAM pictures"},
                                          {".pbm", "PBM pictures"},
                                          {".svg", "SVG drawings"},
                                          {".raw", "raw heights"},
                                          {".r16", "raw heights"},
                                          {".r32", "raw heights"},
                                          {".hgt", "raw heights"}}) {
        if (ending == extension)
            file.refuse(fmt::format("{} cannot be read; save this as {}", name, formats));
    }
    file.refuse(fmt::format(
        "this is not a whole picture in a format that can be read; save it as {}", formats));
}

Bitmap read_with_stb(const PictureFile& file) {
    const auto* data = reinterpret_cast<const stbi_uc*>(file.bytes.data());
    const auto size = static_cast<int>(file.bytes.size());
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &stored_channels) == 0)
        refuse_format(file);
    // A BMP that is stored from the top has a negative height here.
    file.check_size(static_cast<std::uint64_t>(std::abs(std::int64_t{width})),
                    static_cast<std::uint64_t>(std::abs(std::int64_t{height})));
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(data, size, &width, &height, &stored_channels,
                                 static_cast<int>(file.channels)),
        stbi_image_free);
    if (!pixels) refuse_format(file);
    Bitmap bitmap{static_cast<std::size_t>(width), static_cast<std::size_t>(height), file.channels};
    bitmap.values.assign(pixels.get(), pixels.get() + bitmap.width * bitmap.height * file.channels);
    return bitmap;
}

}  // namespace

Bitmap decode_bitmap(const Importers& importers, const PictureFile& file) {
    const auto read_with = [&](auto importer, const char* format) {
        if (importer == nullptr)
            file.refuse(
                fmt::format("this build cannot read {} pictures; save this as PNG", format));
        return importer(file);
    };
    if (begins_with_any(file, {"P2", "P3", "P5", "P6"})) return read_netpbm(file);
    if (begins_with_any(file, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}))
        return read_with(importers.tiff, "TIFF");
    if (begins_with_any(file, {"v/1\x01"})) return read_with(importers.exr, "EXR");
    return read_with_stb(file);
}

Bitmap read_bitmap(const Sources& sources, const std::filesystem::path& path,
                   std::size_t channels) {
    const std::string bytes = sources.files->read(path);
    return decode_bitmap(sources.importers, {path.string(), bytes, channels});
}

}  // namespace nebula
