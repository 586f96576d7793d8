#pragma once

#include "export/region/region_props.h"
#include "export/region/region_tiles.h"

/// A region's props as nodes and meshes.
namespace nebula {

/// How many props get each of the two finest levels of detail.
using FineCounts = std::array<std::size_t, prop_level_count - 1>;

/// Adds every prop under the asset's first node, and returns their triangles. Those that look
/// largest from the center get the finest levels. The asset must have the props' looks.
std::size_t add_region_props(Asset& asset, const RegionProps& props, const RegionTiling& tiling,
                             PropLayout layout, const FineCounts& fine, const Progress& progress);

/// For each tile, the colliders of its props in one mesh.
std::vector<AssetMesh> prop_colliders(const RegionProps& props, const RegionTiling& tiling);

/// Each model at the origin, with its levels of detail and its collider.
Asset prop_library(const RegionProps& props, const std::string& name, Engine target);

}  // namespace nebula
