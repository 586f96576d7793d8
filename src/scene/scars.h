#pragma once

#include "scene/scene.h"

/// A system's craters, as features of its planets.
namespace nebula {

/// Of one body, the oldest first.
std::vector<CraterSettings> scars_of(const System& system, const std::string& body);

/// With these in place of any scars that it had.
PlanetSettings with_scars(PlanetSettings planet, std::span<const CraterSettings> scars);

/// Gives each planet of the scene those of its body.
void scar_planets(Scene& scene);

}  // namespace nebula
