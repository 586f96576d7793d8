#pragma once

#include "scene/scene.h"

/// How a body looks when its file leaves that open. Pictures, plots and models share these choices.
namespace nebula {

/// A star. A CSV file names no kinds, so also a bare body with a star's mass in SI, or with 20
/// times that of every other in a CSV file in game units.
bool shines(const Scene& scene, std::size_t body);

/// Made bright enough for a line.
Color mean_color(const Planet& planet);

/// Its own, or its planet's mean color, or one from a fixed set.
Color body_color(const Scene& scene, std::size_t body);

/// Its planet, or else a plain sphere of its color.
PlanetPointer body_surface(const Scene& scene, std::size_t body, const Progress& progress = {});

Color swarm_color(const SwarmSettings& swarm);

}  // namespace nebula
