#pragma once

#include "population/population.h"

namespace nebula {

/// Where a landmark stands, in the planet's frame and radii: on the ground or the water, and then
/// lifted.
Vec3 position_of(const LandmarkSettings& landmark, const Shape& shape);

/// An element of this group for each landmark that has a model.
std::vector<PlacedElement> place_landmarks(const Planet& planet, std::size_t group);

}  // namespace nebula
