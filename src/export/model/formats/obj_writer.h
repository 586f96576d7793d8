#pragma once

#include "bake/models/asset.h"
#include "export/model/formats/texture_files.h"

namespace nebula {

/// One object for each node that has a mesh, at its place in the world.
std::string obj_text(const Asset& asset, const std::string& mtl_name, const Progress& progress);

/// `files` are from split_textures(), and lie in `folder`.
std::string mtl_text(const Asset& asset, const std::vector<std::vector<TextureFile>>& files,
                     const std::string& folder);

}  // namespace nebula
