#pragma once

#include "scene/scene.h"

namespace nebula {

/// It builds the planet when a ship first comes near. Null gives null.
std::shared_ptr<const TrueGround> true_ground_of(const LazyPlanetPointer& planet);

/// Gives each body that has a planet its ground, and returns the ships that start on one that
/// cannot bear them.
std::vector<Conflict> lay_grounds(Scene& scene);

}  // namespace nebula
