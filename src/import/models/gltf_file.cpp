#include "import/models/gltf_file.h"

#include <cstring>

#include <fmt/core.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "core/errors.h"
#include "core/text.h"

namespace nebula {
namespace {

/// Far more than a prop may have, and little enough to allocate.
constexpr std::size_t max_gltf_elements = 1U << 24U;
constexpr int max_json_depth = 200;

template <class Stored>
Stored stored_at(std::string_view bytes, std::size_t offset) {
    Stored value{};
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

double gltf_component(std::string_view bytes, std::size_t offset, int type, bool normalized) {
    const auto whole = [&]<class Stored>(Stored largest) {
        const auto value = static_cast<double>(stored_at<Stored>(bytes, offset));
        return normalized ? std::max(value / largest, -1.0) : value;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return whole(std::int8_t{INT8_MAX});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return whole(std::uint8_t{UINT8_MAX});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return whole(std::int16_t{INT16_MAX});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return whole(std::uint16_t{UINT16_MAX});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return stored_at<float>(bytes, offset);
        default:
            return whole(std::uint32_t{UINT32_MAX});
    }
}

std::string gltf_text(const tinygltf::Value& object, const char* key) {
    return object.Has(key) && object.Get(key).IsString() ? object.Get(key).Get<std::string>() : "";
}

}  // namespace

double gltf_number(const tinygltf::Value& object, const char* key, double otherwise) {
    return object.Has(key) && object.Get(key).IsNumber() ? object.Get(key).GetNumberAsDouble()
                                                         : otherwise;
}

// tinygltf is not given the buffers and images. It refuses meshopt's buffers with no data, and
// files longer than stated, and it takes a plus sign in a name for a space.
GltfFile::GltfFile(const Sources& sources, std::filesystem::path path, std::string_view bytes)
    : sources_(sources), path_(std::move(path)) {
    using Json = nlohmann::json;
    const std::string_view whole = unwrap(bytes);
    if (for_assimp_) return;
    std::string rest;
    try {
        Json json = Json::parse(whole, [&](int depth, Json::parse_event_t, Json&) {
            if (depth > max_json_depth) refuse("it nests too deeply");
            return true;
        });
        const Json used = json.value("extensionsUsed", Json::array());
        for_assimp_ = json.at("asset").value("version", Json()).dump().starts_with("\"1") ||
                      std::count(used.begin(), used.end(), "KHR_draco_mesh_compression") > 0;
        if (for_assimp_) return;
        for (const Json& buffer : json["buffers"]) buffer_uris_.push_back(buffer.value("uri", ""));
        for (const Json& image : json["images"])
            images_.emplace_back(image.value("uri", ""), image.value("bufferView", -1));
        for (const char* key : {"buffers", "images", "animations", "skins", "cameras"})
            json.erase(key);
        rest = json.dump();
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        refuse(what.substr(what.find(']') + 1, 160));
    }
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, rest.data(),
                                                  static_cast<unsigned>(rest.size()), ""))
        refuse(error);
}

/// Returns the JSON.
std::string_view GltfFile::unwrap(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return bytes;
    const auto word = [&](std::size_t offset) {
        if (bytes.size() < offset + 4) refuse("it is cut short");
        return stored_at<std::uint32_t>(bytes, offset);
    };
    const auto chunk = [&](std::size_t offset) {
        if (bytes.size() < offset + 8 + word(offset)) refuse("it is cut short");
        return bytes.substr(offset + 8, word(offset));
    };
    for_assimp_ = word(4) == 1;
    if (for_assimp_) return {};
    const std::string_view json = chunk(12);
    const std::size_t next = (20 + json.size() + 3) / 4 * 4;
    if (bytes.size() >= next + 8) binary_chunk_ = chunk(next);
    return json;
}

std::string GltfFile::bytes_at(const std::string& uri) const {
    if (!uri.starts_with("data:"))
        return sources_.files->read(file_named_by(*sources_.files, path_, uri));
    // tinygltf knows only a few types by name.
    const std::string plain =
        "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1);
    std::vector<unsigned char> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(&bytes, type, plain, 0, false)) refuse("its data is not base 64");
    return {bytes.begin(), bytes.end()};
}

std::string_view GltfFile::slice(int buffer, std::size_t offset, std::size_t length) {
    const std::string& uri = item(buffer_uris_, buffer);
    if (!uri.empty() && !buffers_.contains(buffer)) buffers_[buffer] = bytes_at(uri);
    const std::string_view bytes = !uri.empty()  ? buffers_[buffer]
                                   : buffer == 0 ? binary_chunk_
                                                 : "";
    if (offset > bytes.size() || length > bytes.size() - offset) refuse("its data is cut short");
    return bytes.substr(offset, length);
}

std::string GltfFile::decompressed(const tinygltf::Value& compression) {
    const auto whole = [&](const char* key) {
        return static_cast<std::size_t>(std::clamp(gltf_number(compression, key), 0.0, 0x1p30));
    };
    const std::string_view packed =
        slice(static_cast<int>(whole("buffer")), whole("byteOffset"), whole("byteLength"));
    const std::size_t count = whole("count");
    const std::size_t stride = whole("byteStride");
    const std::string mode = gltf_text(compression, "mode");
    const std::string filter = gltf_text(compression, "filter");
    // meshoptimizer asserts these.
    const bool fits = mode == "ATTRIBUTES"
                          ? stride > 0 && stride <= 256 && stride % 4 == 0 &&
                                (filter != "OCTAHEDRAL" || stride <= 8) &&
                                (filter != "QUATERNION" || stride == 8)
                          : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
    if (!fits || count * stride > 16 * max_gltf_elements)
        refuse("its compressed data is misshapen");
    std::string bytes(count * stride, '\0');
    const auto* const from = reinterpret_cast<const unsigned char*>(packed.data());
    const int failure =
        mode == "ATTRIBUTES"
            ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size())
        : mode == "TRIANGLES"
            ? meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size())
            : meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size());
    if (failure != 0 || filter == "COLOR")
        throw InputError({path_.string()},
                         "this model's meshopt compression is damaged, or newer than "
                         "EXT_meshopt_compression; pack it with that, or export it uncompressed");
    if (mode != "ATTRIBUTES") return bytes;
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

std::string_view GltfFile::view(int index) {
    const tinygltf::BufferView& given = item(model_.bufferViews, index);
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (!given.extensions.contains(name)) continue;
        if (!decompressed_views_.contains(index))
            decompressed_views_[index] = decompressed(given.extensions.at(name));
        return decompressed_views_[index];
    }
    return slice(given.buffer, given.byteOffset, given.byteLength);
}

std::vector<glm::dvec4> GltfFile::unpack(int view_index, const Layout& layout) {
    const int bytes_each =
        tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(layout.component_type));
    if (bytes_each < 1 || bytes_each > 4 || layout.components < 1 || layout.components > 4)
        refuse("it has numbers of an unknown type");
    const auto size = static_cast<std::size_t>(bytes_each);
    const std::size_t length = size * static_cast<std::size_t>(layout.components);
    const std::size_t stride = std::max(item(model_.bufferViews, view_index).byteStride, length);
    const std::string_view bytes = view(view_index);
    if (layout.count > 0 && (layout.offset > bytes.size() || layout.count > max_gltf_elements ||
                             (layout.count - 1) * stride + length > bytes.size() - layout.offset))
        refuse("its data is cut short");
    std::vector<glm::dvec4> found(layout.count, glm::dvec4(0));
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (int k = 0; k < layout.components; ++k)
            found[i][k] = gltf_component(
                bytes, layout.offset + i * stride + static_cast<std::size_t>(k) * size,
                layout.component_type, layout.normalized);
    }
    return found;
}

std::vector<glm::dvec4> GltfFile::values(int accessor) {
    const tinygltf::Accessor& given = item(model_.accessors, accessor);
    const auto& sparse = given.sparse;
    if (given.count > max_gltf_elements) refuse("it has too many vertices");
    if (given.bufferView < 0 && !sparse.isSparse && !model_.extensionsRequired.empty())
        throw InputError({path_.string()},
                         fmt::format("this model needs {}, which cannot be read; export it "
                                     "uncompressed",
                                     printable(list_of(model_.extensionsRequired, "and"))));
    Layout layout{given.byteOffset, given.count, given.componentType,
                  tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(given.type)),
                  given.normalized};
    std::vector<glm::dvec4> found = given.bufferView < 0 ? std::vector(given.count, glm::dvec4(0))
                                                         : unpack(given.bufferView, layout);
    if (!sparse.isSparse) return found;
    layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    layout.count = static_cast<std::size_t>(sparse.count);
    const auto changes = unpack(sparse.values.bufferView, layout);
    const auto places =
        unpack(sparse.indices.bufferView, {static_cast<std::size_t>(sparse.indices.byteOffset),
                                           layout.count, sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!(places[i].x >= 0 && places[i].x < static_cast<double>(found.size())))
            refuse("it names a vertex that it lacks");
        found[static_cast<std::size_t>(places[i].x)] = changes[i];
    }
    return found;
}

std::shared_ptr<ModelTexture> GltfFile::texture(int image) {
    std::shared_ptr<ModelTexture>& known = textures_[image];
    if (known) return known;
    const auto& [uri, view_index] = item(images_, image);
    if (!uri.empty() && !uri.starts_with("data:"))
        return known = std::make_shared<ModelTexture>(sources_,
                                                      file_named_by(*sources_.files, path_, uri));
    return known = std::make_shared<ModelTexture>(
               sources_.importers, fmt::format("image {}", image),
               uri.empty() ? std::string(view(view_index)) : bytes_at(uri));
}

}  // namespace nebula
