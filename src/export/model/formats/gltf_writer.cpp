#include "export/model/formats/gltf_writer.h"

#include <algorithm>
#include <map>
#include <ostream>
#include <span>

#include <tiny_gltf.h>
#include <glm/vec4.hpp>

#include "core/work/abandonable.h"
#include "core/work/long_loops.h"
#include "export/model/formats/gltf_compression.h"
#include "export/model/formats/texture_files.h"

namespace nebula {
namespace {

/// The container counts bytes in 32 bits, and base 64 adds a third.
constexpr std::size_t max_buffer_bytes = 0xB000'0000;
constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// A packed position is then within 1/65,000 of its mesh's reach.
constexpr int position_bits = 17;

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

/// A string stream would double its way up to a large write, and copy the bytes each time.
class StringSink : public std::streambuf {
public:
    std::string bytes;

private:
    std::streamsize xsputn(const char* more, std::streamsize count) override {
        bytes.append(more, static_cast<std::size_t>(count));
        return count;
    }
    int_type overflow(int_type letter) override {
        if (letter != traits_type::eof()) bytes += traits_type::to_char_type(letter);
        return traits_type::not_eof(letter);
    }
};

class GltfBuilder {
public:
    GltfBuilder(const Asset& asset, Compression compression, const Progress& progress)
        : waiting_(progress.part(1, 1)), packs_(compression == Compression::all) {
        gltf_.asset.generator = "Nebula Forge";
        gltf_.scenes.emplace_back().name = asset.name + " scene";  // No node may have its name.
        gltf_.defaultScene = 0;
        std::vector<TextureFile> files =
            packed_textures(asset, compression > Compression::none, progress);
        make_room(files, asset);
        for (TextureFile& file : files)
            add_texture(TextureFile(std::move(file)),
                        asset.textures[gltf_.textures.size()].repeats);
        for (const AssetMaterial& material : asset.materials) add_material(material);
        for (const AssetMesh& mesh : asset.meshes) add_mesh(mesh);
        gltf_.nodes.reserve(asset.nodes.size());
        for (const AssetNode& node : asset.nodes) {
            report_seldom(waiting_, gltf_.nodes.size(), asset.nodes.size());
            add_node(node);
        }
    }

    std::string bytes(bool binary) const {
        // To memory: tinygltf does not notice when writing a file fails.
        StringSink sink;
        std::ostream stream(&sink);
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        if (!writer.WriteGltfSceneToStream(&gltf_, stream, !binary, binary) || !stream)
            throw Failure("cannot put the glTF file together");
        std::string file = std::move(sink.bytes);
        return packed_.empty() ? std::move(file) : with_packed_views(file, binary, packed_);
    }

private:
    /// For the usual contents, so that the buffer is not moved as it grows.
    void make_room(std::span<const TextureFile> files, const Asset& asset) {
        std::size_t size = 0;
        for (const TextureFile& file : files) size += file.bytes.size() + 4;
        for (const AssetMesh& mesh : asset.meshes) {
            if (!packs_ && !mesh.same_shape_as)
                size += 48 * mesh.positions.size() + 4 * mesh.triangles.size();
        }
        if (size > 0) gltf_.buffers.emplace_back().data.reserve(std::min(size, max_buffer_bytes));
    }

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

    /// tinygltf numbers the vector types by their widths.
    int add_accessor(int view, int component, std::size_t width, std::size_t count) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view;
        accessor.componentType = component;
        accessor.normalized = component == TINYGLTF_COMPONENT_TYPE_BYTE;
        accessor.count = count;
        accessor.type = width == 1 ? TINYGLTF_TYPE_SCALAR : static_cast<int>(width);
        return push(gltf_.accessors, accessor);
    }

    template <class Item>
    static constexpr int component_of() {
        return std::is_same_v<Item, std::uint16_t>   ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
               : std::is_same_v<Item, std::uint32_t> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                     : TINYGLTF_COMPONENT_TYPE_FLOAT;
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items, int target = 0) {
        return add_accessor(add_view(std::as_bytes(std::span(items)), target), component_of<Item>(),
                            std::is_arithmetic_v<Item> ? 1 : sizeof(Item) / 4, items.size());
    }

    int add_packed(PackedView packed, int component, std::size_t width, int target) {
        // Props that differ only in color have the same triangles, positions and normals.
        const auto [known, is_new] = packed_accessors_.try_emplace(
            {packed.bytes, packed.count, packed.stride, width, target}, gltf_.accessors.size());
        if (!is_new) return known->second;
        const int view = add_view(std::as_bytes(std::span(packed.bytes)), target);
        if (target == TINYGLTF_TARGET_ARRAY_BUFFER)
            gltf_.bufferViews.back().byteStride = packed.stride;
        const int accessor = add_accessor(view, component, width, packed.count);
        packed.bytes = {};
        packed_.emplace_back(view, std::move(packed));
        return accessor;
    }

    /// `bits` and `reach` are as for packed_floats().
    template <class Vector>
    int add_floats(const std::vector<Vector>& vectors, int bits,
                   int target = TINYGLTF_TARGET_ARRAY_BUFFER, float reach = 0) {
        if (!packs_) return add_accessor(vectors, target);
        constexpr std::size_t width = sizeof(Vector) / 4;
        return add_packed(
            packed_floats({&vectors.front().x, width * vectors.size()}, width, bits, reach),
            TINYGLTF_COMPONENT_TYPE_FLOAT, width, target);
    }

    /// A tangent has a width of 4.
    int add_directions(const std::vector<Vec3f>& directions, std::size_t width) {
        constexpr int target = TINYGLTF_TARGET_ARRAY_BUFFER;
        if (packs_)
            return add_packed(packed_directions(directions), TINYGLTF_COMPONENT_TYPE_BYTE, width,
                              target);
        if (width == 3) return add_accessor(directions, target);
        std::vector<glm::vec4> tangents(directions.size());
        std::ranges::transform(directions, tangents.begin(),
                               [](const Vec3f& t) { return glm::vec4(t, 1); });
        return add_accessor(tangents, target);
    }

    template <class Index>
    int add_triangles(const AssetMesh& mesh) {
        constexpr int target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        if (!packs_)
            return add_accessor(std::vector<Index>(mesh.triangles.begin(), mesh.triangles.end()),
                                target);
        return add_packed(packed_triangles(mesh.triangles, mesh.positions.size(), sizeof(Index)),
                          component_of<Index>(), 1, target);
    }

    void use_extension(const char* name, bool required) {
        if (std::ranges::count(gltf_.extensionsUsed, name) > 0) return;
        gltf_.extensionsUsed.emplace_back(name);
        if (required) gltf_.extensionsRequired.emplace_back(name);
    }

    void add_texture(const TextureFile& file, bool repeats) {
        const int wrap =
            repeats ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        tinygltf::Texture& texture = gltf_.textures.emplace_back();
        texture.sampler =
            static_cast<int>(std::ranges::find(gltf_.samplers, wrap, &tinygltf::Sampler::wrapS) -
                             gltf_.samplers.begin());
        if (texture.sampler == std::ssize(gltf_.samplers)) {
            tinygltf::Sampler& sampler = gltf_.samplers.emplace_back();
            sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
            sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
            sampler.wrapS = sampler.wrapT = wrap;
        }
        tinygltf::Image image;
        image.name = file.name;
        image.mimeType = file.is_jpeg ? "image/jpeg" : "image/png";
        image.bufferView = add_view(std::as_bytes(std::span(file.bytes)), 0);
        texture.source = push(gltf_.images, image);
    }

    void add_material(const AssetMaterial& given) {
        tinygltf::Material& material = gltf_.materials.emplace_back();
        material.name = given.name;
        material.alphaMode = given.blended ? "BLEND" : given.cut_out ? "MASK" : "OPAQUE";
        // Under the usual half, or thin leaves would melt away in the mipmaps.
        if (given.cut_out) material.alphaCutoff = 0.3;
        material.doubleSided = given.two_sided;
        tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        pbr.baseColorFactor = {given.color.r, given.color.g, given.color.b, given.opacity};
        pbr.metallicFactor = given.metallic ? 1 : 0;
        pbr.roughnessFactor = given.roughness;
        pbr.baseColorTexture.index = index_of(given.color_texture);
        pbr.metallicRoughnessTexture.index = index_of(given.surface_texture);
        material.occlusionTexture.index = index_of(given.surface_texture);
        material.normalTexture.index = index_of(given.normal_texture);
        material.normalTexture.texCoord = given.normals_on_second_coordinates ? 1 : 0;
        if (given.matte) {
            using tinygltf::Value;
            use_extension("KHR_materials_specular", false);
            // Blender 3.4 reads only the color.
            material.extensions["KHR_materials_specular"] =
                Value(Value::Object{{"specularFactor", Value(0.0)},
                                    {"specularColorFactor", Value(Value::Array(3, Value(0.0)))}});
        }
        material.emissiveTexture.index = index_of(given.glow_texture);
        material.emissiveFactor = {given.glow.r, given.glow.g, given.glow.b};
    }

    tinygltf::Primitive add_shape(const AssetMesh& given) {
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.indices = given.positions.size() < 65535 ? add_triangles<std::uint16_t>(given)
                                                           : add_triangles<std::uint32_t>(given);
        std::map<std::string, int>& attributes = primitive.attributes;
        attributes["POSITION"] = add_floats(given.positions, position_bits,
                                            TINYGLTF_TARGET_ARRAY_BUFFER, given.shared_reach);
        Vec3f low(INFINITY);
        Vec3f high(-INFINITY);
        for (const Vec3f& position : given.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        tinygltf::Accessor& bounds =
            gltf_.accessors[static_cast<std::size_t>(attributes["POSITION"])];
        bounds.minValues = {low.x, low.y, low.z};
        bounds.maxValues = {high.x, high.y, high.z};
        if (!given.normals.empty()) attributes["NORMAL"] = add_directions(given.normals, 3);
        if (!given.tangents.empty()) attributes["TANGENT"] = add_directions(given.tangents, 4);
        if (!given.coordinates.empty())
            attributes["TEXCOORD_0"] = add_floats(given.coordinates, 16);
        if (!given.second_coordinates.empty())
            attributes["TEXCOORD_1"] = add_floats(given.second_coordinates, 18);
        if (!given.colors.empty()) attributes["COLOR_0"] = add_floats(given.colors, 11);
        return primitive;
    }

    void add_mesh(const AssetMesh& given) {
        tinygltf::Primitive primitive = given.same_shape_as
                                            ? gltf_.meshes[*given.same_shape_as].primitives.front()
                                        : packs_ ? add_shape(in_packing_order(given))
                                                 : add_shape(given);
        primitive.material = index_of(given.material);
        tinygltf::Mesh& mesh = gltf_.meshes.emplace_back();
        mesh.name = given.name;
        mesh.primitives.push_back(std::move(primitive));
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
        use_extension(instancing, true);
        using tinygltf::Value;
        return Value(Value::Object{
            {"attributes", Value(Value::Object{{"TRANSLATION", Value(add_floats(positions, 20, 0))},
                                               {"ROTATION", Value(add_floats(rotations, 13, 0))},
                                               {"SCALE", Value(add_floats(scales, 13, 0))}})}});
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
    bool packs_;
    tinygltf::Model gltf_;
    std::vector<std::pair<std::size_t, PackedView>> packed_;
    std::map<std::tuple<std::vector<unsigned char>, std::size_t, std::size_t, std::size_t, int>,
             int>
        packed_accessors_;
};

}  // namespace

std::string gltf_bytes(const Asset& asset, bool binary, Compression compression,
                       const Progress& progress) {
    return run_abandonable(progress.part(0.9, 1),
                           [binary, built = GltfBuilder(asset, compression, progress.part(0, 0.9))](
                               const Progress&) { return built.bytes(binary); });
}

}  // namespace nebula
