#include "export/glb_writer.h"

#include <array>
#include <sstream>

#include <tiny_gltf.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec4.hpp>

#include "core/parallel.h"
#include "export/png_file.h"

namespace nebula {
namespace {

/// The container counts bytes in 32 bits.
constexpr std::size_t max_buffer_bytes = 0xF000'0000;

template <class Vector>
Vector y_up(const Vector& v) {
    return {v.x, v.z, 0 - v.y};
}

template <class Item>
int push(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size() - 1);
}

}  // namespace

struct GlbWriter::Parts {
    tinygltf::Model gltf;

    int add_view(const void* bytes, std::size_t size, int target) {
        std::vector<unsigned char>& data = gltf.buffers.front().data;
        if (data.size() + size > max_buffer_bytes) {
            throw Failure(
                "the model does not fit in a GLB file; lower --resolution or --texture-size");
        }
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = size;
        view.target = target;
        const auto* first = static_cast<const unsigned char*>(bytes);
        data.insert(data.end(), first, first + size);
        data.resize((data.size() + 3) / 4 * 4);
        return push(gltf.bufferViews, view);
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items, int type) {
        const bool indices = type == TINYGLTF_TYPE_SCALAR;
        tinygltf::Accessor accessor;
        accessor.bufferView =
            add_view(items.data(), items.size() * sizeof(Item),
                     indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType =
            indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.count = items.size();
        accessor.type = type;
        return push(gltf.accessors, accessor);
    }

    int add_texture(const std::string& name, const std::string& png) {
        tinygltf::Image image;
        image.name = name;
        image.mimeType = "image/png";
        image.bufferView = add_view(png.data(), png.size(), 0);
        tinygltf::Texture texture;
        texture.source = push(gltf.images, image);
        texture.sampler = 0;
        return push(gltf.textures, texture);
    }

    int add_material(const std::string& name, const PlanetTextures& textures, bool shines) {
        std::vector images{&textures.normal, &textures.color, &textures.roughness};
        if (textures.glow) images.push_back(&*textures.glow);
        std::array<std::string, 4> pngs;
        parallel_for(images.size(), 1,
                     [&](std::size_t i, std::size_t /*end*/) { pngs[i] = encode_png(*images[i]); });
        tinygltf::Material material;
        material.name = name;
        tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        pbr.metallicFactor = 0;
        pbr.baseColorTexture.index = add_texture(name + "_color", pngs[1]);
        pbr.metallicRoughnessTexture.index = add_texture(name + "_roughness", pngs[2]);
        material.normalTexture.index = add_texture(name + "_normal", pngs[0]);
        material.occlusionTexture.index = pbr.metallicRoughnessTexture.index;
        if (shines || textures.glow) {
            material.emissiveFactor = {1, 1, 1};
            material.emissiveTexture.index = textures.glow
                                                 ? add_texture(name + "_emission", pngs[3])
                                                 : pbr.baseColorTexture.index;
        }
        return push(gltf.materials, material);
    }

    int add_positions(const PlanetMesh& mesh, double radius) {
        std::vector<Vec3f> positions;
        positions.reserve(mesh.positions.size());
        Vec3f low(INFINITY);
        Vec3f high(-INFINITY);
        for (const Vec3f& unit : mesh.positions) {
            positions.emplace_back(y_up(Vec3(unit)) * radius);
            low = glm::min(low, positions.back());
            high = glm::max(high, positions.back());
        }
        if (!is_finite(Vec3(high - low)))
            throw Failure("this body is too large for glTF's single precision");
        const int index = add_accessor(positions, TINYGLTF_TYPE_VEC3);
        gltf.accessors.back().minValues = {low.x, low.y, low.z};
        gltf.accessors.back().maxValues = {high.x, high.y, high.z};
        return index;
    }

    tinygltf::Primitive add_geometry(const PlanetModel& model, double radius) {
        std::vector<Vec3f> normals;
        std::vector<glm::vec4> tangents;
        for (std::size_t i = 0; i < model.tangents.size(); ++i) {
            normals.push_back(y_up(model.mesh.normals[i]));
            tangents.emplace_back(y_up(model.tangents[i]), 1);
        }
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes = {
            {"POSITION", add_positions(model.mesh, radius)},
            {"NORMAL", add_accessor(normals, TINYGLTF_TYPE_VEC3)},
            {"TANGENT", add_accessor(tangents, TINYGLTF_TYPE_VEC4)},
            {"TEXCOORD_0", add_accessor(model.texture_coordinates, TINYGLTF_TYPE_VEC2)}};
        primitive.indices = add_accessor(model.triangles, TINYGLTF_TYPE_SCALAR);
        return primitive;
    }
};

GlbWriter::GlbWriter(const std::string& scene_name) : parts_(std::make_unique<Parts>()) {
    tinygltf::Model& gltf = parts_->gltf;
    gltf.asset.generator = "Nebula Forge";
    gltf.scenes.emplace_back().name = scene_name;
    gltf.defaultScene = 0;
}

GlbWriter::~GlbWriter() = default;

void GlbWriter::add_marker(const std::string& name, const Vec3& position) {
    tinygltf::Node node;
    node.name = name;
    const Vec3 place = y_up(position);
    if (place != Vec3(0)) node.translation = {place.x, place.y, place.z};
    parts_->gltf.scenes.front().nodes.push_back(push(parts_->gltf.nodes, node));
}

void GlbWriter::add_planet(const std::string& name, const PlanetModel& model, double radius,
                           const Vec3& position, const glm::dmat3& axes, bool shines) {
    tinygltf::Model& gltf = parts_->gltf;
    if (gltf.buffers.empty()) {
        gltf.buffers.emplace_back();
        tinygltf::Sampler& sampler = gltf.samplers.emplace_back();
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    }
    tinygltf::Mesh mesh;
    mesh.name = name + "_terrain";
    mesh.primitives.push_back(parts_->add_geometry(model, radius));
    mesh.primitives.back().material = parts_->add_material(name, model.textures, shines);
    add_marker(name, position);
    if (axes != glm::dmat3(1)) {
        const glm::dquat turn = glm::quat_cast(axes);
        const Vec3 axis = y_up(Vec3(turn.x, turn.y, turn.z));
        gltf.nodes.back().rotation = {axis.x, axis.y, axis.z, turn.w};
    }
    gltf.nodes.back().mesh = push(gltf.meshes, mesh);
}

std::string GlbWriter::bytes() const {
    // To memory: tinygltf does not notice when writing a file fails.
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&parts_->gltf, stream, false, true) || !stream) {
        throw Failure("cannot put the GLB file together");
    }
    return std::move(stream).str();
}

}  // namespace nebula
