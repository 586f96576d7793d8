#pragma once

#include <string>
#include <vector>

#include "prediction/recorder.h"
#include "scene/scene.h"

namespace nebula {

/// An SVG of a run's paths as seen from the north, with labels, a scale, impacts and belts.
/// `simulation` has come to the end of that run, and `reference` is what holds still.
/// `radius` is how far to show around the origin; by default the plot fits the paths.
std::string plot_orbits(const Scene& scene, const Simulation& simulation,
                        const std::vector<Path>& paths, const Center& reference,
                        std::optional<double> radius);

}  // namespace nebula
