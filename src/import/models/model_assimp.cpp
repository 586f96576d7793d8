#include <span>

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/color.h"
#include "core/errors.h"
#include "core/text.h"
#include "import/models/model_parts.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

/// Lets Assimp read from a store. It takes a glTF's URIs for plain names, so they are unescaped
/// here.
class StoredFiles : public Assimp::IOSystem {
public:
    StoredFiles(const FileStore& files, fs::path model) : files_(files), model_(std::move(model)) {}

    bool Exists(const char* name) const override {
        return files_.kind(name) == FileStore::Kind::file;
    }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const fs::path written = fs::path(name).lexically_proximate(model_.parent_path());
        const fs::path path = Exists(name) ? name : file_named_by(files_, model_, written.string());
        try {
            if (!read_.contains(path)) read_.emplace(path, files_.read(path));
        } catch (const InputError&) {
            return nullptr;  // Assimp knows whether it can do without.
        }
        const std::string& bytes = read_.at(path);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size());
    }

private:
    const FileStore& files_;
    fs::path model_;
    std::map<fs::path, std::string> read_;
};

/// From the axes that an FBX says it has. Assimp leaves them as they are.
std::optional<glm::dmat4> fbx_axes(const aiScene& scene) {
    glm::dmat4 turn(0);
    turn[3][3] = 1;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = 0;
        std::int32_t sign = 0;
        if (scene.mMetaData == nullptr || !scene.mMetaData->Get(name, axis) ||
            !scene.mMetaData->Get(name + "Sign", sign) || axis < 0 || axis > 2)
            return std::nullopt;
        turn[axis][row++] = sign < 0 ? -1 : 1;
    }
    return determinant(turn) != 0 ? std::optional(turn) : std::nullopt;
}

glm::dmat4 transform_of(const aiNode& node) {
    return transpose(glm::make_mat4(&node.mTransformation.a1));
}

class AssimpScene {
public:
    AssimpScene(const Sources& sources, const fs::path& path, const aiScene& scene)
        : sources_(sources),
          path_(path),
          scene_(scene),
          is_gltf_(ascii_lowercase(path.extension().string()).starts_with(".gl")) {
        for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
            meshes_.push_back(std::make_shared<ModelMesh>(mesh_of(*mesh)));
    }

    void add_parts(const aiNode& node, ModelPart part, std::vector<ModelPart>& parts) const {
        if (part.names.size() > max_model_depth) refuse_broken_model(path_, "it nests too deeply");
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            part.mesh = meshes_[mesh];
            parts.push_back(part);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            ModelPart inner = part;
            inner.transform *= transform_of(*child);
            inner.names.emplace_back(child->mName.C_Str());
            add_parts(*child, std::move(inner), parts);
        }
    }

private:
    std::shared_ptr<ModelTexture> texture_named(const std::string& name) {
        std::shared_ptr<ModelTexture>& known = textures_[name];
        if (known) return known;
        const aiTexture* inner = scene_.GetEmbeddedTexture(name.c_str());
        if (inner == nullptr || inner->mHeight != 0)
            return known = std::make_shared<ModelTexture>(
                       sources_, file_named_by(*sources_.files, path_, name));
        const std::string bytes(reinterpret_cast<const char*>(inner->pcData), inner->mWidth);
        return known = std::make_shared<ModelTexture>(sources_.importers, name, bytes);
    }

    ModelMaterial material_of(const aiMaterial& given) {
        ModelMaterial material{.name = given.GetName().C_Str(), .multiplies = is_gltf_};
        aiColor4D color;
        if (material.name != AI_DEFAULT_MATERIAL_NAME &&
            given.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS)
            material.color = {color.r, color.g, color.b};
        for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
            aiString name;
            unsigned set = 0;
            if (given.GetTexture(type, 0, &name, nullptr, &set) != aiReturn_SUCCESS) continue;
            material.texture = texture_named(name.C_Str());
            material.uv_set = set;
        }
        return material;
    }

    ModelMesh mesh_of(const aiMesh& given) {
        ModelMesh mesh{material_of(*scene_.mMaterials[given.mMaterialIndex])};
        for (const aiFace& face : std::span(given.mFaces, given.mNumFaces)) {
            if (face.mNumIndices == 3)
                mesh.triangles.insert(mesh.triangles.end(), face.mIndices, face.mIndices + 3);
        }
        for (unsigned i = 0; i < given.mNumVertices; ++i) {
            mesh.positions.push_back(glm::make_vec3(&given.mVertices[i].x));
            if (given.HasNormals()) mesh.normals.push_back(glm::make_vec3(&given.mNormals[i].x));
            if (given.HasVertexColors(0)) {
                const Vec3f color = glm::make_vec3(&given.mColors[0][i].r);
                mesh.colors.push_back(is_gltf_ ? color : to_linear({color}));
            }
            for (unsigned set = 0; set < mesh.uvs.size(); ++set) {
                if (given.HasTextureCoords(set))
                    mesh.uvs[set].push_back(glm::make_vec2(&given.mTextureCoords[set][i].x));
            }
        }
        return mesh;
    }

    const Sources& sources_;
    const fs::path& path_;
    const aiScene& scene_;
    bool is_gltf_;
    std::map<std::string, std::shared_ptr<ModelTexture>> textures_;
    std::vector<std::shared_ptr<const ModelMesh>> meshes_;
};

}  // namespace

std::vector<ModelPart> read_other_parts(const Sources& sources, const fs::path& path) {
    Assimp::Importer importer;
    importer.SetIOHandler(new StoredFiles(*sources.files, path));  // The importer deletes it.
    const aiScene* scene =
        importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr) refuse_broken_model(path, importer.GetErrorString());
    const aiNode& root = *scene->mRootNode;
    std::vector<ModelPart> parts;
    AssimpScene(sources, path, *scene)
        .add_parts(root, {.transform = fbx_axes(*scene).value_or(transform_of(root))}, parts);
    return parts;
}

}  // namespace nebula
