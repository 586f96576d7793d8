#include "export/model/formats/gltf_compression.h"

#include <array>
#include <cstring>

#include <meshoptimizer.h>
#include <glm/vec4.hpp>
#include <nlohmann/json.hpp>

namespace nebula {
namespace {

PackedView packed_vertices(const void* vertices, std::size_t count, std::size_t stride,
                           const char* filter) {
    PackedView view{.count = count, .stride = stride, .filter = filter};
    view.bytes.resize(meshopt_encodeVertexBufferBound(count, stride));
    view.bytes.resize(
        meshopt_encodeVertexBuffer(view.bytes.data(), view.bytes.size(), vertices, count, stride));
    return view;
}

std::string json_with_packed_views(std::string_view text,
                                   std::span<const std::pair<std::size_t, PackedView>> views) {
    constexpr const char* extension = "EXT_meshopt_compression";
    nlohmann::json json = nlohmann::json::parse(text);
    std::size_t unpacked = 0;
    for (const auto& [number, packed] : views) {
        nlohmann::json& view = json["bufferViews"][number];
        view["extensions"][extension] = {{"buffer", 0},
                                         {"byteOffset", view.value("byteOffset", std::size_t{0})},
                                         {"byteLength", view["byteLength"]},
                                         {"byteStride", packed.stride},
                                         {"count", packed.count},
                                         {"mode", packed.mode},
                                         {"filter", packed.filter}};
        const std::size_t bytes = packed.count * packed.stride;
        view.update({{"buffer", 1}, {"byteOffset", unpacked}, {"byteLength", bytes}});
        unpacked += (bytes + 3) / 4 * 4;
    }
    json["buffers"].push_back(
        {{"byteLength", unpacked}, {"extensions", {{extension, {{"fallback", true}}}}}});
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        json[list].push_back(extension);
        json[list].push_back("KHR_mesh_quantization");  // For normals in bytes.
    }
    return json.dump();
}

}  // namespace

PackedView packed_floats(std::span<const float> values, std::size_t width, int bits, float reach) {
    // One exponent for all makes that byte free, and the rounding the same everywhere.
    float largest = reach;
    for (const float value : values) largest = std::max(largest, std::abs(value));
    const int exponent = std::max(largest > 0 ? std::ilogb(largest) + 2 - bits : 0, -100);
    std::vector<std::uint32_t> words(values.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto mantissa =
            static_cast<std::uint32_t>(std::lround(std::ldexp(values[i], -exponent)));
        words[i] = static_cast<std::uint32_t>(exponent) << 24U | (mantissa & 0xFF'FFFFU);
    }
    return packed_vertices(words.data(), values.size() / width, 4 * width, "EXPONENTIAL");
}

PackedView packed_directions(std::span<const Vec3f> directions) {
    std::vector<glm::vec4> padded;
    padded.reserve(directions.size());
    for (const Vec3f& direction : directions) padded.emplace_back(direction, 1);
    std::vector<std::uint32_t> folded(padded.size());
    meshopt_encodeFilterOct(folded.data(), folded.size(), 4, 8, &padded.front().x);
    return packed_vertices(folded.data(), folded.size(), 4, "OCTAHEDRAL");
}

PackedView packed_triangles(std::span<const std::uint32_t> triangles, std::size_t vertices,
                            std::size_t stride) {
    // The extension asks for these versions, and the library's defaults differ by release.
    [[maybe_unused]] static const bool chosen = [] {
        meshopt_encodeIndexVersion(1);
        meshopt_encodeVertexVersion(0);
        return true;
    }();
    PackedView view{.count = triangles.size(), .stride = stride, .mode = "TRIANGLES"};
    view.bytes.resize(meshopt_encodeIndexBufferBound(triangles.size(), vertices));
    view.bytes.resize(meshopt_encodeIndexBuffer(view.bytes.data(), view.bytes.size(),
                                                triangles.data(), triangles.size()));
    return view;
}

AssetMesh in_packing_order(AssetMesh mesh) {
    meshopt_optimizeVertexCacheStrip(mesh.triangles.data(), mesh.triangles.data(),
                                     mesh.triangles.size(), mesh.positions.size());
    return with_used_vertices(std::move(mesh));
}

std::string with_packed_views(const std::string& file, bool binary,
                              std::span<const std::pair<std::size_t, PackedView>> views) {
    if (!binary) return json_with_packed_views(file, views);
    // A GLB starts with its mark, version and length, and then its JSON's length and mark.
    std::array<std::uint32_t, 5> header{};
    std::memcpy(header.data(), file.data(), sizeof header);
    std::string json =
        json_with_packed_views(std::string_view(file).substr(sizeof header, header[3]), views);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string_view rest = std::string_view(file).substr(sizeof header + header[3]);
    header[2] = static_cast<std::uint32_t>(sizeof header + json.size() + rest.size());
    header[3] = static_cast<std::uint32_t>(json.size());
    return std::string(reinterpret_cast<const char*>(header.data()), sizeof header)
        .append(json)
        .append(rest);
}

}  // namespace nebula
