#pragma once

#include <functional>

#include "simulation/swarms/swarm.h"

namespace nebula {

/// Moves grains out of each other, as far as there is room. `confine` brings one that has left the
/// room back.
void spread_apart(GrainList& grains, const std::function<void(Grain&)>& confine);

/// Grains of slightly different sizes that fill a ball, with their center of mass at rest at the
/// origin. It turns at `spin`, in radians for each unit of time.
GrainList pile_of_rubble(std::size_t count, double mass, double radius, const Vec3& spin,
                         std::uint64_t seed);

/// With this, the grains in the middle of such a pile sink a tenth of their radius into each other.
double contact_time_in_pile(std::size_t count, double gm, double radius);

}  // namespace nebula
