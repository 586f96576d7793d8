#pragma once

#include "core/output_set.h"
#include "export/atlas/atlas_options.h"
#include "planet/planet.h"

namespace nebula {

/// Writes index.html, each map as SVG and PNG, and names.toml into an existing folder. A browser
/// leaves out the PNGs. Throws InputError for a region that cannot be shown.
void write_atlas(const Planet& planet, const AtlasOptions& options,
                 const std::filesystem::path& folder, OutputSet& files,
                 const Progress& progress = {});

}  // namespace nebula
