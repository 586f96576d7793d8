// Takes the place of models/model_assimp.cpp in a browser.
#include <span>
#include <sstream>

#include <tiny_obj_loader.h>

#include "core/color.h"
#include "core/errors.h"
#include "core/text.h"
#include "import/models/model_parts.h"

namespace nebula {
namespace {

/// A material's name picks a swatch, so it is kept even if no library describes it.
std::string blank_materials_of(const std::string& model) {
    std::istringstream lines(model);
    std::string library;
    for (std::string line; std::getline(lines, line);) {
        if (trim(line).starts_with("usemtl"))
            library.append("newmtl").append(trim(line).substr(6)).append("\nKd 0.6 0.6 0.6\n");
    }
    return library;
}

std::string material_libraries_of(const FileStore& files, const std::filesystem::path& path,
                                  const std::string& model) {
    std::istringstream lines(model);
    std::string libraries;
    for (std::string line; std::getline(lines, line);) {
        if (!trim(line).starts_with("mtllib")) continue;
        const auto library = file_named_by(files, path, std::string(trim(trim(line).substr(6))));
        if (files.kind(library) == FileStore::Kind::file) libraries += files.read(library) + '\n';
    }
    // Of two with one name, the first counts.
    return libraries + blank_materials_of(model);
}

class ObjModel {
public:
    ObjModel(const Sources& sources, const std::filesystem::path& path)
        : sources_(sources), path_(path) {
        const std::string text = sources.files->read(path);
        tinyobj::ObjReaderConfig config;
        config.vertex_color = false;  // Only those that the file has.
        if (!reader_.ParseFromString("mtllib all\n" + text,
                                     material_libraries_of(*sources.files, path, text), config))
            refuse_broken_model(path, reader_.Error());
    }

    std::vector<ModelPart> parts() {
        std::vector<ModelPart> parts;
        for (const tinyobj::shape_t& shape : reader_.GetShapes()) {
            std::map<int, std::vector<tinyobj::index_t>> corners_by_material;
            for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i)
                corners_by_material[shape.mesh.material_ids.at(i / 3)].push_back(
                    shape.mesh.indices[i]);
            for (const auto& [material, corners] : corners_by_material)
                parts.push_back({.mesh = std::make_shared<ModelMesh>(mesh_of(material, corners)),
                                 .names = {shape.name}});
        }
        return parts;
    }

private:
    template <class Vector>
    Vector element(const std::vector<float>& numbers, int index) const {
        constexpr auto size = static_cast<std::size_t>(Vector::length());
        if (index < 0 || static_cast<std::size_t>(index) >= numbers.size() / size)
            refuse_broken_model(path_, "a face has a corner that is not there");
        Vector vector;
        std::copy_n(&numbers[static_cast<std::size_t>(index) * size], size, &vector.x);
        return vector;
    }

    ModelMaterial material_of(int index) {
        if (index < 0) return {};
        const tinyobj::material_t& given = reader_.GetMaterials().at(static_cast<unsigned>(index));
        ModelMaterial material{given.name,
                               Vec3f(given.diffuse[0], given.diffuse[1], given.diffuse[2])};
        if (given.diffuse_texname.empty()) return material;
        std::shared_ptr<ModelTexture>& texture = textures_[given.diffuse_texname];
        if (!texture)
            texture = std::make_shared<ModelTexture>(
                sources_, file_named_by(*sources_.files, path_, given.diffuse_texname));
        material.texture = texture;
        return material;
    }

    ModelMesh mesh_of(int material, std::span<const tinyobj::index_t> corners) {
        const tinyobj::attrib_t& all = reader_.GetAttrib();
        ModelMesh mesh{material_of(material)};
        for (const tinyobj::index_t& corner : corners) {
            mesh.triangles.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(element<Vec3f>(all.vertices, corner.vertex_index));
            if (!all.colors.empty())
                mesh.colors.push_back(to_linear({element<Vec3f>(all.colors, corner.vertex_index)}));
            if (corner.normal_index >= 0)
                mesh.normals.push_back(element<Vec3f>(all.normals, corner.normal_index));
            if (corner.texcoord_index >= 0)
                mesh.uvs[0].push_back(element<Vec2f>(all.texcoords, corner.texcoord_index));
        }
        if (mesh.normals.size() < corners.size()) mesh.normals.clear();
        if (mesh.uvs[0].size() < corners.size()) mesh.uvs[0].clear();
        return mesh;
    }

    const Sources& sources_;
    const std::filesystem::path& path_;
    tinyobj::ObjReader reader_;
    std::map<std::string, std::shared_ptr<ModelTexture>> textures_;
};

}  // namespace

std::vector<ModelPart> read_other_parts(const Sources& sources, const std::filesystem::path& path) {
    const std::string extension = ascii_lowercase(path.extension().string());
    if (extension == ".obj") return ObjModel(sources, path).parts();
    const std::string format = extension == ".fbx" ? "FBX" : "Draco and glTF 1";
    throw InputError({path.string()},
                     format +
                         " models are left out in the browser; export this one as a plain GLB, or "
                         "use the desktop editor or the command line");
}

}  // namespace nebula
