#pragma once

#include "planet/planet.h"

namespace nebula {

/// What is allowed in a planet's files but likely not meant: keys with no effect, textures of
/// models that could not be read, and height maps that were not scaled.
std::vector<std::string> planet_notices(const Planet& planet);

/// How to scale a height map whose numbers go beyond 0 to 1, if one of the layers makes them over a
/// radius high.
std::optional<std::string> height_map_advice(const PlanetSettings& settings);

}  // namespace nebula
