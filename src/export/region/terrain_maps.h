#pragma once

#include "core/output_set.h"
#include "export/model/export_options.h"
#include "export/region/region_options.h"
#include "planet/planet.h"

namespace nebula {

/// The help text for each member is in terrain_options_table().
struct TerrainOptions {
    Engine target = Engine::any;
    std::int64_t width = 1024;
};

/// Describes a TerrainOptions.
const Table& terrain_options_table();

/// Writes a region as the height and splat maps of an engine's own terrain into an existing folder,
/// with its water, textures, props and sky, and the numbers to type in. Returns notices. Throws
/// InputError as RegionSurvey does.
std::vector<std::string> write_terrain_maps(const Planet& planet, const RegionOptions& region,
                                            const TerrainOptions& options,
                                            const std::filesystem::path& folder, OutputSet& files,
                                            const Progress& progress = {});

}  // namespace nebula
