#include "export/texture_files.h"

#include <algorithm>
#include <array>

#include "core/parallel.h"
#include "export/png_file.h"

namespace nebula {
namespace {

/// `value(pixel, channel)` is given the image's three bytes.
template <class Value>
std::string recoded(const Image& image, std::size_t channels, const Value& value) {
    std::string bytes;
    PngStream stream(image.width, image.height, channels, 8,
                     [&](std::string_view more) { bytes += more; });
    std::vector<std::uint8_t> row(image.width * channels);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i] = value(&image.bytes[3 * (y * image.width + i / channels)], i % channels);
        stream.write_row(row);
    }
    return bytes;
}

std::vector<TextureFile> split(const AssetTexture& texture, bool metallic, bool green_down) {
    if (texture.role == TextureRole::normal && green_down) {
        return {{file_name(texture),
                 recoded(texture.image, 3, [](const std::uint8_t* pixel, std::size_t i) {
                     return static_cast<std::uint8_t>(i == 1 ? 255 - pixel[i] : pixel[i]);
                 })}};
    }
    if (texture.role != TextureRole::surface)
        return {{file_name(texture), encode_png(texture.image)}};
    const auto gray = [&](std::size_t channel) {
        return recoded(texture.image, 1, [&](const std::uint8_t* pixel, std::size_t /*i*/) {
            return pixel[channel];
        });
    };
    std::vector<TextureFile> files{{file_name(texture), gray(1)},
                                   {texture.name + "_occlusion", gray(0)}};
    if (metallic) files.push_back({texture.name + "_metalness", gray(2)});
    return files;
}

}  // namespace

std::string file_name(const AssetTexture& texture) {
    constexpr std::array roles{"_color", "_normal", "_roughness", "_emission"};
    return texture.name + roles[static_cast<std::size_t>(texture.role)];
}

std::vector<TextureFile> packed_textures(const Asset& asset) {
    std::vector<TextureFile> files(asset.textures.size());
    parallel_for(files.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        files[i] = {file_name(asset.textures[i]), encode_png(asset.textures[i].image)};
    });
    return files;
}

std::vector<std::vector<TextureFile>> split_textures(const Asset& asset, bool green_down) {
    std::vector<std::vector<TextureFile>> files(asset.textures.size());
    parallel_for(files.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        const bool metallic =
            std::ranges::any_of(asset.materials, [&](const AssetMaterial& material) {
                return material.metallic && material.surface_texture == i;
            });
        files[i] = split(asset.textures[i], metallic, green_down);
    });
    return files;
}

}  // namespace nebula
