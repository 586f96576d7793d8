#include <numeric>
#include <set>

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "import/models/gltf_file.h"

namespace nebula {
namespace {

const tinygltf::Value& gltf_extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found == extensions.end() ? none : found->second;
}

/// As many as it has, and `otherwise` for the rest.
glm::dvec4 gltf_vector(const tinygltf::Value& object, const char* key, glm::dvec4 otherwise) {
    if (!object.Has(key)) return otherwise;
    const tinygltf::Value& list = object.Get(key);
    for (int i = 0; i < std::min(static_cast<int>(list.ArrayLen()), 4); ++i) {
        if (list.Get(i).IsNumber()) otherwise[i] = list.Get(i).GetNumberAsDouble();
    }
    return otherwise;
}

glm::dmat4 placed(const Vec3& position, const glm::dvec4& turn, const Vec3& size) {
    return glm::translate(glm::dmat4(1), position) *
           glm::mat4_cast(normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z))) *
           glm::scale(glm::dmat4(1), size);
}

glm::dmat4 gltf_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    return placed(
        node.translation.size() == 3 ? glm::make_vec3(node.translation.data()) : Vec3(0),
        node.rotation.size() == 4 ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
        node.scale.size() == 3 ? glm::make_vec3(node.scale.data()) : Vec3(1));
}

/// KHR_texture_transform, which is also how quantized UVs get their true size back.
glm::mat3 gltf_uv_transform(const tinygltf::Value& given) {
    const Vec2 offset(gltf_vector(given, "offset", glm::dvec4(0)));
    const Vec2 size(gltf_vector(given, "scale", glm::dvec4(1)));
    const double angle = gltf_number(given, "rotation");
    const Vec2 turn(std::cos(angle), std::sin(angle));
    const glm::dmat3 with_v_down(Vec3(turn.x, -turn.y, 0) * size.x,
                                 Vec3(turn.y, turn.x, 0) * size.y, Vec3(offset, 1));
    const glm::dmat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flip * with_v_down * flip;
}

ModelTexture::Wrap gltf_wrap(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? ModelTexture::Wrap::clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? ModelTexture::Wrap::mirror
                                                           : ModelTexture::Wrap::repeat;
}

std::vector<std::uint32_t> as_separate_triangles(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        const bool fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        const std::size_t backward = fan ? 0 : i % 2;
        triangles.insert(triangles.end(), {corners[fan ? 0 : i], corners[i + 1 + backward],
                                           corners[i + 2 - backward]});
    }
    return triangles;
}

class GltfScene {
public:
    explicit GltfScene(GltfFile& file) : file_(file), model_(file.model()) {}

    std::vector<ModelPart> parts() && {
        for (const int root : roots()) add_node(root, {});
        return std::move(parts_);
    }

private:
    std::vector<int> roots() const {
        if (!model_.scenes.empty())
            return file_.item(model_.scenes, std::max(model_.defaultScene, 0)).nodes;
        std::set<int> children;
        for (const tinygltf::Node& node : model_.nodes)
            children.insert(node.children.begin(), node.children.end());
        std::vector<int> all(model_.nodes.size());
        std::iota(all.begin(), all.end(), 0);
        std::erase_if(all, [&](int node) { return children.contains(node); });
        return all;
    }

    void add_node(int index, ModelPart part) {
        if (part.names.size() > max_model_depth || ++visits_ > max_model_nodes)
            file_.refuse("its nodes form a loop, or are too many");
        const tinygltf::Node& node = file_.item(model_.nodes, index);
        part.transform *= gltf_transform(node);
        part.names.push_back(node.name.empty() && node.mesh >= 0
                                 ? file_.item(model_.meshes, node.mesh).name
                                 : node.name);
        const tinygltf::Value& visibility = gltf_extension(node.extensions, "KHR_node_visibility");
        if (visibility.Has("visible") && visibility.Get("visible") == tinygltf::Value(false))
            part.hidden = true;
        for (const glm::dmat4& instance :
             node.mesh < 0 ? std::vector<glm::dmat4>{} : instances(node)) {
            for (const auto& mesh : meshes(node.mesh)) {
                if (parts_.size() > max_model_nodes) file_.refuse("it has too many parts");
                parts_.push_back({mesh, part.transform * instance, part.names, part.hidden});
            }
        }
        for (const int child : node.children) add_node(child, part);
    }

    std::vector<glm::dmat4> instances(const tinygltf::Node& node) {
        const tinygltf::Value& given = gltf_extension(node.extensions, "EXT_mesh_gpu_instancing");
        if (!given.Has("attributes")) return {glm::dmat4(1)};
        const auto list = [&](const char* name) {
            const int accessor = whole(given.Get("attributes"), name, -1);
            return accessor < 0 ? std::vector<glm::dvec4>{} : file_.values(accessor);
        };
        auto positions = list("TRANSLATION");
        auto turns = list("ROTATION");
        auto sizes = list("SCALE");
        const std::size_t count = std::max({positions.size(), turns.size(), sizes.size()});
        if (count > max_model_nodes) file_.refuse("it has too many parts");
        positions.resize(count, glm::dvec4(0));
        turns.resize(count, {0, 0, 0, 1});
        sizes.resize(count, glm::dvec4(1));
        std::vector<glm::dmat4> found(count);
        for (std::size_t i = 0; i < count; ++i) found[i] = placed(positions[i], turns[i], sizes[i]);
        return found;
    }

    static int whole(const tinygltf::Value& object, const char* key, int otherwise) {
        return static_cast<int>(std::clamp(gltf_number(object, key, otherwise), -1.0, 1e9));
    }

    const std::vector<std::shared_ptr<const ModelMesh>>& meshes(int index) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        if (!is_new) return entry->second;
        for (const tinygltf::Primitive& primitive : file_.item(model_.meshes, index).primitives) {
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                primitive.attributes.contains("POSITION"))
                entry->second.push_back(std::make_shared<ModelMesh>(mesh_of(primitive)));
        }
        return entry->second;
    }

    ModelMesh mesh_of(const tinygltf::Primitive& primitive) {
        ModelMesh mesh;
        const auto read = [&](const std::string& name, auto& list) {
            if (!primitive.attributes.contains(name)) return;
            for (const glm::dvec4& value : file_.values(primitive.attributes.at(name)))
                list.emplace_back(value);
            if (list.size() != mesh.positions.size()) list.clear();
        };
        read("POSITION", mesh.positions);
        read("NORMAL", mesh.normals);
        read("COLOR_0", mesh.colors);
        for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
            read(fmt::format("TEXCOORD_{}", set), mesh.uvs[set]);
            for (Vec2f& uv : mesh.uvs[set]) uv.y = 1 - uv.y;
        }
        mesh.triangles =
            as_separate_triangles(corners_of(primitive, mesh.positions.size()), primitive.mode);
        if (primitive.material >= 0)
            mesh.material = material_of(file_.item(model_.materials, primitive.material));
        mesh.material.multiplies = true;
        return mesh;
    }

    std::vector<std::uint32_t> corners_of(const tinygltf::Primitive& primitive,
                                          std::size_t vertices) {
        std::vector<std::uint32_t> corners(primitive.indices < 0 ? vertices : 0);
        std::iota(corners.begin(), corners.end(), 0);
        if (primitive.indices < 0) return corners;
        for (const glm::dvec4& corner : file_.values(primitive.indices)) {
            if (!(corner.x >= 0 && corner.x < static_cast<double>(vertices)))
                file_.refuse("it names a vertex that it lacks");
            corners.push_back(static_cast<std::uint32_t>(corner.x));
        }
        return corners;
    }

    ModelMaterial material_of(const tinygltf::Material& given) {
        const tinygltf::PbrMetallicRoughness& pbr = given.pbrMetallicRoughness;
        const tinygltf::Value& older =
            gltf_extension(given.extensions, "KHR_materials_pbrSpecularGlossiness");
        const glm::dvec4 color = pbr.baseColorFactor.size() == 4
                                     ? glm::make_vec4(pbr.baseColorFactor.data())
                                     : glm::dvec4(1);
        ModelMaterial material{given.name, Vec3f(gltf_vector(older, "diffuseFactor", color))};
        const int index = older.Has("diffuseTexture")
                              ? whole(older.Get("diffuseTexture"), "index", -1)
                              : pbr.baseColorTexture.index;
        if (index < 0) return material;
        const tinygltf::Texture& texture = file_.item(model_.textures, index);
        int image = texture.source;
        // One in WebP or KTX cannot be read, but is then named in a notice.
        for (const auto& [name, other] : texture.extensions)
            image = image < 0 ? whole(other, "source", -1) : image;
        if (image >= 0) material.texture = file_.texture(image);
        if (texture.sampler >= 0) {
            const tinygltf::Sampler& sampler = file_.item(model_.samplers, texture.sampler);
            material.wrap = {gltf_wrap(sampler.wrapS), gltf_wrap(sampler.wrapT)};
        }
        const tinygltf::Value& transform =
            gltf_extension(pbr.baseColorTexture.extensions, "KHR_texture_transform");
        material.uv_set =
            static_cast<std::size_t>(whole(transform, "texCoord", pbr.baseColorTexture.texCoord));
        material.uv_transform = gltf_uv_transform(transform);
        return material;
    }

    GltfFile& file_;
    const tinygltf::Model& model_;
    std::map<int, std::vector<std::shared_ptr<const ModelMesh>>> meshes_;
    std::vector<ModelPart> parts_;
    std::size_t visits_ = 0;
};

}  // namespace

std::optional<std::vector<ModelPart>> read_gltf_parts(const Sources& sources,
                                                      const std::filesystem::path& path,
                                                      std::string_view bytes) {
    GltfFile file(sources, path, bytes);
    if (file.is_for_assimp()) return std::nullopt;
    return GltfScene(file).parts();
}

}  // namespace nebula
