#include "export/model_files.h"

#include <fmt/core.h>

#include "export/fbx_writer.h"
#include "export/gltf_writer.h"
#include "export/model_names.h"
#include "export/obj_writer.h"
#include "export/stl_writer.h"

namespace nebula {
namespace fs = std::filesystem;

fs::path with_suffix(const fs::path& model, std::string_view suffix) {
    return model.parent_path() /
           fmt::format("{}{}{}", model.stem().string(), suffix, model.extension().string());
}

fs::path add_folder_beside(const fs::path& model, std::string_view contents, OutputSet& files) {
    fs::path folder =
        model.parent_path() / fmt::format("{}_{}", file_safe(model.stem().string()), contents);
    files.add_folder(folder);
    return folder;
}

void write_model(const Asset& asset, const ExportOptions& options, const fs::path& model,
                 std::string_view suffix, OutputFile& file, OutputSet& files) {
    const bool obj = options.format == ModelFormat::obj;
    std::vector<std::vector<TextureFile>> textures;
    fs::path folder;
    if ((obj || options.loose_textures) && !asset.textures.empty()) {
        textures = split_textures(asset, options.target == Engine::unreal);
        folder = add_folder_beside(model, "textures", files);
        for (const std::vector<TextureFile>& group : textures) {
            for (const auto& [name, png] : group) files.write(folder / (name + ".png"), png);
        }
    }
    if (obj) {
        const std::string mtl = fmt::format("{}{}.mtl", file_safe(model.stem().string()), suffix);
        if (!asset.materials.empty())
            files.write(model.parent_path() / mtl,
                        mtl_text(asset, textures, folder.filename().string()));
        file.write(obj_text(asset, mtl));
    } else if (options.is_gltf()) {
        file.write(gltf_bytes(asset, options.format == ModelFormat::glb));
    } else {
        file.write(options.format == ModelFormat::fbx
                       ? fbx_bytes(asset, 100 / options.units_per_meter())
                       : stl_bytes(asset));
    }
    file.close();
}

}  // namespace nebula
