#include "export/model/formats/model_files.h"

#include <fmt/core.h>

#include "export/model/formats/fbx_writer.h"
#include "export/model/formats/gltf_writer.h"
#include "export/model/formats/obj_writer.h"
#include "export/model/formats/stl_writer.h"
#include "export/model/model_names.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

void write_whole(OutputFile& file, std::string_view bytes, const Progress& progress) {
    constexpr std::size_t piece = 1U << 23U;
    for (std::size_t first = 0; first < bytes.size(); first += piece) {
        progress.item(first, bytes.size()).report(0);
        file.write(bytes.substr(first, piece));
    }
    file.close();
}

}  // namespace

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
                 std::string_view suffix, OutputFile& file, OutputSet& files,
                 const Progress& progress) {
    const bool obj = options.format == ModelFormat::obj;
    std::vector<std::vector<TextureFile>> textures;
    fs::path folder;
    if ((obj || options.loose_textures) && !asset.textures.empty()) {
        textures = split_textures(asset, options.target == Engine::unreal, progress.part(0, 0.3));
        folder = add_folder_beside(model, "textures", files);
        for (const std::vector<TextureFile>& group : textures) {
            for (const TextureFile& texture : group)
                write_whole(files.open(folder / (texture.name + ".png")), texture.bytes,
                            progress.part(0.3, 0.3));
        }
    }
    const std::string mtl = fmt::format("{}{}.mtl", file_safe(model.stem().string()), suffix);
    if (obj && !asset.materials.empty())
        files.write(model.parent_path() / mtl,
                    mtl_text(asset, textures, folder.filename().string()));
    const Progress encoding = progress.part(0.3, 0.95);
    write_whole(file,
                obj                 ? obj_text(asset, mtl, encoding)
                : options.is_gltf() ? gltf_bytes(asset, options.format == ModelFormat::glb,
                                                 options.compression, encoding)
                : options.format == ModelFormat::fbx ? fbx_bytes(asset, options, encoding)
                                                     : stl_bytes(asset, encoding),
                progress.part(0.95, 1));
}

}  // namespace nebula
