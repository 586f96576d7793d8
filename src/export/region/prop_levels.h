#pragma once

#include "export/model/asset.h"

/// Coarser versions of a prop's mesh, and shapes for its collisions.
namespace nebula {

/// About so many of its triangles, or all of them if nothing would be left. Thin parts may go.
AssetMesh with_fewer_triangles(AssetMesh mesh, std::size_t triangles);

/// The convex hull of some of its points, with no normals.
AssetMesh hull_collider(const AssetMesh& mesh, std::size_t triangles);

/// An upright box around all of it that is under the share `foot` of its height: a trunk, or the
/// walls of a house. It reaches up to the share `top`, and has no normals.
AssetMesh box_collider(const AssetMesh& mesh, float foot, float top);

}  // namespace nebula
