#include "export/model/parts/part_sink.h"

#include <fmt/core.h>

#include "export/model/model_names.h"

namespace nebula {

std::string PartSink::name(std::string_view part) const {
    return fmt::format("{}_{}{}", asset.nodes[root].name, part, node_suffix);
}

AssetMesh PartSink::mesh(const SurfaceMesh& surface, double size) const {
    AssetMesh made{
        .triangles = surface.triangles, .coordinates = surface.coordinates, .closed = true};
    made.positions.reserve(surface.positions.size());
    made.normals.reserve(surface.positions.size());
    for (std::size_t i = 0; i < surface.positions.size(); ++i) {
        made.positions.push_back(position(Vec3(surface.positions[i]) * size));
        made.normals.push_back(y_up(surface.normals[i]));
    }
    return made;
}

std::size_t PartSink::add_texture(std::string_view part, TextureRole role, Image image) const {
    return add_to(asset.textures, {fmt::format("{}{}{}{}", file_safe(asset.nodes[root].name),
                                               part.empty() ? "" : "_", part, texture_suffix),
                                   role, std::move(image)});
}

AssetNode& PartSink::add(std::string_view part, AssetMesh mesh,
                         std::optional<AssetMaterial> material) const {
    mesh.part = part;
    mesh.name = name(part);
    if (material) {
        material->name = mesh.name + material->name;
        mesh.material = add_to(asset.materials, std::move(*material));
    }
    return asset.nodes.emplace_back(
        AssetNode{name(part), root, add_to(asset.meshes, std::move(mesh))});
}

}  // namespace nebula
