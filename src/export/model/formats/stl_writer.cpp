#include "export/model/formats/stl_writer.h"

#include <array>
#include <bit>
#include <cstring>

#include "core/work/long_loops.h"

namespace nebula {

std::string stl_bytes(const Asset& asset, const Progress& progress) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t header_size = 80;
    std::string bytes = "Nebula Forge";
    std::uint32_t count = 0;
    bytes.resize(header_size + sizeof count);
    for (std::size_t node = 0; node < asset.nodes.size(); ++node) {
        if (!asset.nodes[node].mesh) continue;
        const AssetMesh& mesh = asset.meshes[*asset.nodes[node].mesh];
        const Placement placement = asset.world_placement(node);
        const Progress stage = progress.item(node, asset.nodes.size());
        for (std::size_t first = 0; first < mesh.triangles.size(); first += 3, ++count) {
            report_seldom(stage, first, mesh.triangles.size());
            const auto corner = [&](std::size_t i) {
                return placement(mesh.positions[mesh.triangles[first + i]]);
            };
            const std::array<Vec3f, 4> facet{
                normalize(cross(corner(1) - corner(0), corner(2) - corner(0))), corner(0),
                corner(1), corner(2)};
            bytes.append(reinterpret_cast<const char*>(facet.data()), sizeof facet);
            bytes.append(2, '\0');
        }
    }
    std::memcpy(&bytes[header_size], &count, sizeof count);
    return bytes;
}

}  // namespace nebula
