#include "export/model/formats/gltf_writer.h"

#include <algorithm>
#include <span>
#include <sstream>

#include <tiny_gltf.h>
#include <glm/vec4.hpp>

#include "core/work/abandonable.h"
#include "core/work/long_loops.h"
#include "export/model/formats/texture_files.h"

namespace nebula {
namespace {

/// The container counts bytes in 32 bits, and base 64 adds a third.
constexpr std::size_t max_buffer_bytes = 0xB000'0000;
constexpr const char* instancing = "EXT_mesh_gpu_instancing";

template <class Item>
int push(std::vector<Item>& items, Item item) {
    return static_cast<int>(add_to(items, std::move(item)));
}

int index_of(std::optional<std::size_t> place) {
    return place ? static_cast<int>(*place) : -1;
}

template <class Quaternion>
glm::vec4 xyzw(const Quaternion& turn) {
    return normalize(glm::vec4(turn.x, turn.y, turn.z, turn.w));
}

class GltfBuilder {
public:
    GltfBuilder(const Asset& asset, const Progress& progress) : waiting_(progress.part(1, 1)) {
        gltf_.asset.generator = "Nebula Forge";
        gltf_.scenes.emplace_back().name = asset.name + " scene";  // No node may have its name.
        gltf_.defaultScene = 0;
        for (const TextureFile& file : packed_textures(asset, progress)) add_texture(file);
        for (const AssetMaterial& material : asset.materials) add_material(material);
        for (const AssetMesh& mesh : asset.meshes) add_mesh(mesh);
        gltf_.nodes.reserve(asset.nodes.size());
        for (const AssetNode& node : asset.nodes) {
            report_seldom(waiting_, gltf_.nodes.size(), asset.nodes.size());
            add_node(node);
        }
    }

    tinygltf::Model take() && { return std::move(gltf_); }

private:
    int add_view(std::span<const std::byte> bytes, int target) {
        waiting_.report(0);
        gltf_.buffers.resize(1);
        std::vector<unsigned char>& data = gltf_.buffers.front().data;
        if (data.size() + bytes.size() > max_buffer_bytes)
            throw Failure(
                "the model does not fit in a glTF file; lower the resolution or the texture size");
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = bytes.size();
        view.target = target;
        const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
        data.insert(data.end(), first, first + bytes.size());
        data.resize((data.size() + 3) / 4 * 4);
        return push(gltf_.bufferViews, view);
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items, int target = 0) {
        tinygltf::Accessor accessor;
        accessor.bufferView = add_view(std::as_bytes(std::span(items)), target);
        accessor.componentType =
            std::is_same_v<Item, std::uint16_t>   ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
            : std::is_same_v<Item, std::uint32_t> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                  : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.count = items.size();
        // tinygltf numbers the vector types by their sizes.
        accessor.type =
            std::is_arithmetic_v<Item> ? TINYGLTF_TYPE_SCALAR : static_cast<int>(sizeof(Item) / 4);
        return push(gltf_.accessors, accessor);
    }

    void add_texture(const TextureFile& file) {
        if (gltf_.samplers.empty()) {
            tinygltf::Sampler& sampler = gltf_.samplers.emplace_back();
            sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
            sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
            sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        }
        tinygltf::Image image;
        image.name = file.name;
        image.mimeType = "image/png";
        image.bufferView = add_view(std::as_bytes(std::span(file.png)), 0);
        tinygltf::Texture& texture = gltf_.textures.emplace_back();
        texture.source = push(gltf_.images, image);
        texture.sampler = 0;
    }

    void add_material(const AssetMaterial& given) {
        tinygltf::Material& material = gltf_.materials.emplace_back();
        material.name = given.name;
        material.alphaMode = given.blended ? "BLEND" : "OPAQUE";
        material.doubleSided = given.two_sided;
        tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        pbr.baseColorFactor = {given.color.r, given.color.g, given.color.b, given.opacity};
        pbr.metallicFactor = given.metallic ? 1 : 0;
        pbr.roughnessFactor = given.roughness;
        pbr.baseColorTexture.index = index_of(given.color_texture);
        pbr.metallicRoughnessTexture.index = index_of(given.surface_texture);
        material.occlusionTexture.index = index_of(given.surface_texture);
        material.normalTexture.index = index_of(given.normal_texture);
        material.emissiveTexture.index = index_of(given.glow_texture);
        material.emissiveFactor = {given.glow.r, given.glow.g, given.glow.b};
    }

    void add_mesh(const AssetMesh& given) {
        tinygltf::Mesh& mesh = gltf_.meshes.emplace_back();
        mesh.name = given.name;
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = index_of(given.material);
        const auto attribute = [&](const char* name, const auto& values) {
            if (!values.empty())
                primitive.attributes[name] = add_accessor(values, TINYGLTF_TARGET_ARRAY_BUFFER);
        };
        attribute("POSITION", given.positions);
        Vec3f low(INFINITY);
        Vec3f high(-INFINITY);
        for (const Vec3f& position : given.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        gltf_.accessors.back().minValues = {low.x, low.y, low.z};
        gltf_.accessors.back().maxValues = {high.x, high.y, high.z};
        std::vector<glm::vec4> tangents(given.tangents.size());
        std::ranges::transform(given.tangents, tangents.begin(),
                               [](const Vec3f& t) { return glm::vec4(t, 1); });
        attribute("NORMAL", given.normals);
        attribute("TANGENT", tangents);
        attribute("TEXCOORD_0", given.coordinates);
        attribute("TEXCOORD_1", given.second_coordinates);
        attribute("COLOR_0", given.colors);
        constexpr int target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        primitive.indices = given.positions.size() < 65535
                                ? add_accessor(std::vector<std::uint16_t>(given.triangles.begin(),
                                                                          given.triangles.end()),
                                               target)
                                : add_accessor(given.triangles, target);
    }

    tinygltf::Value instances_of(const std::vector<Placement>& instances) {
        std::vector<Vec3f> positions;
        std::vector<glm::vec4> rotations;
        std::vector<Vec3f> scales;
        for (const Placement& instance : instances) {
            positions.emplace_back(instance.position);
            rotations.push_back(xyzw(instance.rotation));
            scales.emplace_back(instance.scale);
        }
        gltf_.extensionsUsed = gltf_.extensionsRequired = {instancing};
        using tinygltf::Value;
        return Value(Value::Object{
            {"attributes", Value(Value::Object{{"TRANSLATION", Value(add_accessor(positions))},
                                               {"ROTATION", Value(add_accessor(rotations))},
                                               {"SCALE", Value(add_accessor(scales))}})}});
    }

    void add_node(const AssetNode& given) {
        tinygltf::Node node;
        node.name = given.name;
        node.mesh = index_of(given.mesh);
        const auto& [p, turn, scale] = given.placement;
        if (p != Vec3(0)) node.translation = {p.x, p.y, p.z};
        if (const glm::vec4 q = xyzw(turn); Vec3f(q) != Vec3f(0))
            node.rotation = {q.x, q.y, q.z, q.w};
        if (scale != 1) node.scale = {scale, scale, scale};
        if (!given.instances.empty()) node.extensions[instancing] = instances_of(given.instances);
        const int index = push(gltf_.nodes, node);
        (given.parent ? gltf_.nodes[*given.parent].children : gltf_.scenes.front().nodes)
            .push_back(index);

        const Animation& animation = given.animation;
        std::vector<glm::vec4> turns(animation.rotations.values.size());
        std::ranges::transform(animation.rotations.values, turns.begin(), xyzw<glm::quat>);
        add_channel(index, "translation", "LINEAR", animation.positions.times,
                    animation.positions.values);
        add_channel(index, "rotation", "LINEAR", animation.rotations.times, turns);
        if (animation.vanishes)
            add_channel(index, "scale", "STEP", {0, *animation.vanishes},
                        std::vector{Vec3f(1), Vec3f(0)});
    }

    template <class Item>
    void add_channel(int node, const char* path, const char* interpolation,
                     const std::vector<float>& times, const std::vector<Item>& values) {
        if (times.empty()) return;
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = interpolation;
        sampler.input = add_accessor(times);
        gltf_.accessors.back().minValues = {times.front()};
        gltf_.accessors.back().maxValues = {times.back()};
        sampler.output = add_accessor(values);
        gltf_.animations.resize(1);
        tinygltf::Animation& animation = gltf_.animations.front();
        animation.name = "orbits";
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = push(animation.samplers, sampler);
        channel.target_node = node;
        channel.target_path = path;
    }

    Progress waiting_;
    tinygltf::Model gltf_;
};

}  // namespace

std::string gltf_bytes(const Asset& asset, bool binary, const Progress& progress) {
    auto write = [binary,
                  gltf = GltfBuilder(asset, progress.part(0, 0.9)).take()](const Progress&) {
        // To memory: tinygltf does not notice when writing a file fails.
        std::ostringstream stream;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        if (!writer.WriteGltfSceneToStream(&gltf, stream, !binary, binary) || !stream)
            throw Failure("cannot put the glTF file together");
        return std::move(stream).str();
    };
    return run_abandonable(progress.part(0.9, 1), std::move(write));
}

}  // namespace nebula
