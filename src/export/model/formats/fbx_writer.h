#pragma once

#include "bake/models/asset.h"
#include "core/work/progress.h"
#include "export/model/export_options.h"

namespace nebula {

/// A binary FBX file with its textures inside, which says how long the asset's unit is.
std::string fbx_bytes(const Asset& asset, const ExportOptions& options, const Progress& progress);

}  // namespace nebula
