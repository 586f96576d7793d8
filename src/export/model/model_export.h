#pragma once

#include "export/model/export_options.h"
#include "export/model/export_report.h"
#include "scene/scene.h"

/// Each writes a model at `path`, and beside it whatever the options ask for. No file is replaced
/// until all are complete. They throw InputError for options that do not go together.
namespace nebula {

/// At the origin.
ExportReport export_planet(const Planet& planet, const ExportOptions& options,
                           const std::filesystem::path& path, const Progress& progress = {});

/// Every body, where it stands at the system's time, and in glTF with its motion from then on.
/// Places and motion are relative to `origin`, which then holds still.
ExportReport export_scene(const Scene& scene, const ExportOptions& options,
                          const std::filesystem::path& path, const Progress& progress = {},
                          const Center& origin = {});

}  // namespace nebula
