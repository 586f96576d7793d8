#pragma once

#include "bake/models/asset.h"
#include "core/work/progress.h"

namespace nebula {

/// A binary STL file of every node's mesh, at its place in the world.
std::string stl_bytes(const Asset& asset, const Progress& progress);

}  // namespace nebula
