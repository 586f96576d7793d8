#include "scene/bitmap_file.h"

#include <memory>

#include <fmt/core.h>
#include <stb/stb_image.h>

#include "core/errors.h"
#include "core/files.h"

namespace nebula {

Bitmap read_bitmap(const std::filesystem::path& path, std::size_t channels) {
    const std::string bytes = read_file(path);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    const auto unreadable = [&] {
        return InputError(
            {path.string()},
            "this is not a whole picture in a format that can be read; save it as PNG or JPEG");
    };
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &stored_channels) == 0)
        throw unreadable();
    const std::int64_t most_pixels = channels == 1 ? 21600 * 10800 : 8192 * 8192;
    if (std::int64_t{width} * height > most_pixels) {
        throw InputError({path.string()},
                         fmt::format("this picture is {}x{}; scale it down to {}", width, height,
                                     channels == 1 ? "21600x10800" : "8192x8192"));
    }
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(data, size, &width, &height, &stored_channels,
                                 static_cast<int>(channels)),
        stbi_image_free);
    if (!pixels || width == 0 || height == 0) throw unreadable();
    Bitmap bitmap{static_cast<std::size_t>(width), static_cast<std::size_t>(height), channels};
    bitmap.values.assign(pixels.get(), pixels.get() + bitmap.width * bitmap.height * channels);
    return bitmap;
}

}  // namespace nebula
