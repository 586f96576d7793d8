#pragma once

#include <optional>
#include <string>

#include "core/progress.h"
#include "scene/scene.h"

namespace nebula {

struct ExportOptions {
    /// By default the planet's own, or else 129; plain spheres take less.
    std::optional<std::size_t> resolution;

    /// Pixels along a cube face's edge. By default 1024; plain spheres take less.
    std::optional<std::size_t> texture_size;
};

struct ExportedModel {
    std::string bytes;
    std::size_t triangles = 0;
};

/// A GLB of one planet at the origin. One unit of its file is a meter.
ExportedModel export_planet(const Planet& planet, const ExportOptions& options,
                            const Progress& progress = {});

/// A GLB of every body, where it stands at the system's time.
ExportedModel export_scene(const Scene& scene, const ExportOptions& options,
                           const Progress& progress = {});

}  // namespace nebula
