#pragma once

#include "bake/models/asset.h"
#include "core/output_set.h"
#include "core/work/progress.h"
#include "export/model/export_options.h"
#include "planet/planet.h"

namespace nebula {

/// Writes into a folder the sea's and the air's shaders, their parameters and textures for this
/// planet, and a three.js page that shows `model` with them. `radius` is in the model's units.
void write_shader_kit(const Planet& planet, const Asset& model, Compression compression,
                      double radius, const std::filesystem::path& folder, OutputSet& files,
                      const Progress& progress);

}  // namespace nebula
