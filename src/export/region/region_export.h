#pragma once

#include "export/model/export_options.h"
#include "export/model/export_report.h"
#include "export/region/region_options.h"
#include "planet/planet.h"

namespace nebula {

/// Writes a piece of ground to walk on as a model at `path`, and beside it its collider, its sky,
/// its props' list and models, and a description. No file is replaced until all are complete.
/// Throws InputError for options that do not go together.
ExportReport export_region(const Planet& planet, const RegionOptions& region,
                           const ExportOptions& options, const std::filesystem::path& path,
                           const Progress& progress = {});

}  // namespace nebula
