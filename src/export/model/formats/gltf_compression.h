#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bake/models/asset.h"
#include "core/math/vec.h"

/// The glTF extension EXT_meshopt_compression.
namespace nebula {

/// One buffer view's bytes, and how a reader unpacks them.
struct PackedView {
    std::vector<unsigned char> bytes;
    std::size_t count = 0;
    std::size_t stride = 0;  ///< Once unpacked.
    const char* mode = "ATTRIBUTES";
    const char* filter = "NONE";
};

/// Vectors of `width` floats. They stay floats, rounded to so many bits of the largest, or of
/// `reach` if that is more.
PackedView packed_floats(std::span<const float> values, std::size_t width, int bits, float reach);

/// Unit vectors, each with a fourth number of 1. They become four signed bytes.
PackedView packed_directions(std::span<const Vec3f> directions);

/// `stride` is the bytes of one index.
PackedView packed_triangles(std::span<const std::uint32_t> triangles, std::size_t vertices,
                            std::size_t stride);

/// With its triangles and vertices in the order that packs best.
AssetMesh in_packing_order(AssetMesh mesh);

/// Marks some of a finished file's buffer views, by their numbers, as packed. tinygltf cannot write
/// the buffer without bytes that they are unpacked into.
std::string with_packed_views(const std::string& file, bool binary,
                              std::span<const std::pair<std::size_t, PackedView>> views);

}  // namespace nebula
