#pragma once

#include <array>

#include "bake/models/asset.h"

/// Coarser versions of a prop's mesh, and shapes for its collisions.
namespace nebula {

inline constexpr std::size_t prop_level_count = 3;

/// A prop's meshes, with no names or materials.
struct PropShape {
    std::array<AssetMesh, prop_level_count> levels;  ///< The finest first.
    std::optional<AssetMesh> collider;
};

/// For a house, a boat or any other placed prop.
PropShape shape_of_placed(const AssetMesh& mesh);

/// About so many of its triangles, or all of them if nothing would be left. Thin parts may go.
AssetMesh with_fewer_triangles(AssetMesh mesh, std::size_t triangles);

/// The convex hull of some of its points, with no normals.
AssetMesh hull_collider(const AssetMesh& mesh, std::size_t triangles);

/// An upright box around all of it that is under the share `foot` of its height: a trunk, or the
/// walls of a house. It reaches up to the share `top`, and has no normals.
AssetMesh box_collider(const AssetMesh& mesh, float foot, float top);

}  // namespace nebula
