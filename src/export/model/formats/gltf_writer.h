#pragma once

#include "bake/models/asset.h"
#include "core/work/progress.h"
#include "export/model/export_options.h"

namespace nebula {

/// One file that holds everything: a GLB, or else JSON with its buffer as a data URI.
std::string gltf_bytes(const Asset& asset, bool binary, Compression compression,
                       const Progress& progress);

}  // namespace nebula
