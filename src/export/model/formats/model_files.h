#pragma once

#include "bake/models/asset.h"
#include "core/output_set.h"
#include "core/work/progress.h"
#include "export/model/export_options.h"

namespace nebula {

/// "terra.glb" and "_LOD1" make "terra_LOD1.glb".
std::filesystem::path with_suffix(const std::filesystem::path& model, std::string_view suffix);

/// "terra.glb" and "textures" make the folder "terra_textures" beside it.
std::filesystem::path add_folder_beside(const std::filesystem::path& model,
                                        std::string_view contents, OutputSet& files);

/// Into `file`, which is open at `with_suffix(model, suffix)`, and whatever the format or the
/// options put beside it.
void write_model(const Asset& asset, const ExportOptions& options,
                 const std::filesystem::path& model, std::string_view suffix, OutputFile& file,
                 OutputSet& files, const Progress& progress);

}  // namespace nebula
