#pragma once

#include <optional>

#include "render/view.h"
#include "scene/scene.h"
#include "simulation/simulation.h"

/// Turning a file into a view: camera, lights, and what to draw.
namespace nebula {

struct StagingOptions {
    std::size_t width = 1280;
    std::size_t height = 720;
    std::optional<std::size_t> focus;  ///< A body to fill the picture with.
    bool orbits = false;
};

View stage_planet(const PlanetPointer& planet, const StagingOptions& options);

/// `simulation` is the scene's, at the time to show. Without a focus it is all in view, and bodies
/// that would be too small to see are enlarged.
View stage_system(const Scene& scene, const Simulation& simulation, const StagingOptions& options);

}  // namespace nebula
