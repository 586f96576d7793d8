#pragma once

#include "export/asset.h"

namespace nebula {

/// A binary FBX file with its textures inside, which says how long the asset's unit is.
std::string fbx_bytes(const Asset& asset, double centimeters_per_unit);

}  // namespace nebula
