#pragma once

#include "bake/models/asset.h"
#include "core/work/progress.h"

namespace nebula {

struct TextureFile {
    std::string name;
    std::string bytes;
    bool is_jpeg = false;  ///< Or else a PNG.
};

/// "Terra_color", with no extension.
std::string file_name(const AssetTexture& texture);

/// One for each texture, in order. `lossy` gives up a little of their detail for small files.
std::vector<TextureFile> packed_textures(const Asset& asset, bool lossy, const Progress& progress);

/// For formats that take one quantity from a picture. A texture's first file is itself or, for a
/// surface, its roughness; then come that one's occlusion and, if it has any, its metalness.
std::vector<std::vector<TextureFile>> split_textures(const Asset& asset, bool green_down,
                                                     const Progress& progress);

}  // namespace nebula
