#pragma once

#include "bake/mesh/surface_mesh.h"
#include "bake/models/asset.h"

namespace nebula {

/// Takes one body's parts into an asset: names them, and turns the planet's frame and radii into
/// the model's axes and units.
struct PartSink {
    Asset& asset;
    std::size_t root = 0;  ///< The body's node.
    /// It goes into the vertices, so that no node has a scale for an engine to trip on.
    double radius = 1;
    std::string node_suffix;
    std::string texture_suffix;

    std::string name(std::string_view part) const;
    Vec3f position(const Vec3& in_radii) const { return y_up(in_radii) * radius; }

    /// `size` multiplies its positions.
    AssetMesh mesh(const SurfaceMesh& surface, double size = 1) const;

    /// The ground's textures are of no part: "".
    std::size_t add_texture(std::string_view part, TextureRole role, Image image) const;
    std::size_t add_palette(std::string_view part, TextureRole role, Image image) const {
        const std::size_t texture = add_texture(part, role, std::move(image));
        asset.textures[texture].is_palette = true;
        return texture;
    }

    /// One node with one mesh. Both take the part's name, and the material has it before its own.
    AssetNode& add(std::string_view part, AssetMesh mesh,
                   std::optional<AssetMaterial> material) const;
};

}  // namespace nebula
