#include "export/model/formats/texture_files.h"

#include <algorithm>
#include <array>

#include "core/work/long_loops.h"
#include "export/jpeg_file.h"
#include "export/png_file.h"

namespace nebula {
namespace {

/// With their names.
std::vector<std::pair<std::string, PngSource>> split(const AssetTexture& texture, bool metallic,
                                                     bool green_down) {
    using enum PngContent;
    const Image* const image = &texture.image;
    if (texture.role != TextureRole::surface) {
        const bool turned = texture.role == TextureRole::normal && green_down;
        return {{file_name(texture), {image, turned ? green_reversed : all}}};
    }
    std::vector<std::pair<std::string, PngSource>> files{
        {file_name(texture), {image, green}}, {texture.name + "_occlusion", {image, red}}};
    if (metallic) files.emplace_back(texture.name + "_metalness", PngSource{image, blue});
    return files;
}

TextureFile lossy_file(const AssetTexture& texture) {
    if (texture.is_palette) return {file_name(texture), encode_small_png(texture.image)};
    if (texture.image.alpha.empty())
        return {file_name(texture),
                encode_jpeg(texture.image, texture.role == TextureRole::surface ? 60 : 82), true};
    // A JPEG has no alpha. With fewer levels, a PNG has far less to store.
    Image coarser = texture.image;
    for (std::vector<std::uint8_t>* values : {&coarser.bytes, &coarser.alpha}) {
        for (std::uint8_t& value : *values)
            value = static_cast<std::uint8_t>((value * 36 + 127) / 255 * 255 / 36);
    }
    return {file_name(texture), encode_small_png(coarser)};
}

}  // namespace

std::string file_name(const AssetTexture& texture) {
    constexpr std::array roles{"_color", "_normal", "_roughness", "_emission", "_opacity"};
    return texture.name + roles[static_cast<std::size_t>(texture.role)];
}

std::vector<TextureFile> packed_textures(const Asset& asset, bool lossy, const Progress& progress) {
    if (lossy) {
        std::vector<TextureFile> files(asset.textures.size());
        parallel_for(files.size(), 1, progress, [&](std::size_t i, std::size_t /*end*/) {
            files[i] = lossy_file(asset.textures[i]);
        });
        return files;
    }
    std::vector<PngSource> sources;
    sources.reserve(asset.textures.size());
    for (const AssetTexture& texture : asset.textures) sources.push_back({&texture.image});
    std::vector<TextureFile> files;
    for (std::string& png : encode_pngs(sources, progress))
        files.push_back({file_name(asset.textures[files.size()]), std::move(png)});
    return files;
}

std::vector<std::vector<TextureFile>> split_textures(const Asset& asset, bool green_down,
                                                     const Progress& progress) {
    std::vector<std::vector<TextureFile>> files(asset.textures.size());
    std::vector<PngSource> sources;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const bool metallic =
            std::ranges::any_of(asset.materials, [&](const AssetMaterial& material) {
                return material.metallic && material.surface_texture == i;
            });
        for (const auto& [name, source] : split(asset.textures[i], metallic, green_down)) {
            files[i].push_back({name});
            sources.push_back(source);
        }
    }
    std::vector<std::string> pngs = encode_pngs(sources, progress);
    auto next = pngs.begin();
    for (std::vector<TextureFile>& group : files) {
        for (TextureFile& file : group) file.bytes = std::move(*next++);
    }
    return files;
}

}  // namespace nebula
