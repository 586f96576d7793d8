#pragma once

#include "simulation/breakup/impact_outcome.h"
#include "simulation/model/system.h"

namespace nebula {

/// From the middle to the rim, by the scaling law of Collins, Melosh and Marcus (2005). `relative`
/// is the projectile's state as it touches.
double crater_radius(const Body& target, const Lump& projectile, const State& relative,
                     Units units);

/// Notes the crater of a hit at the system's time, if the system has craters and this one is large
/// enough to see. A body keeps only its largest.
void add_crater(System& system, std::size_t body, const Lump& projectile, const State& relative);

/// From 1, white hot, down to 0. Larger craters cool more slowly.
double crater_heat(const CraterSettings& crater, const Body& body, double time);

}  // namespace nebula
