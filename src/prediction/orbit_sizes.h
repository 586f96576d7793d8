#pragma once

#include "simulation/model/system.h"

/// How much of a system and its orbits is worth showing.

namespace nebula {

/// With more bodies than this, small ones are points and only the first have paths.
inline constexpr std::size_t crowd_size = 200;

/// From the first body to the far side of the farthest, and above 0.
double size_of(const System& system);

/// Points around each closed orbit, for the overview to take in. Only those of far-flung comets are
/// left out, since all else would shrink to a dot.
std::vector<Vec3> orbit_outlines(const System& system);

/// The greatest distance that any of those orbits reaches from its center, or 0.
double widest_apoapsis(const System& system);

/// How far the pair in the middle of this system, if it has one, has drifted by a later time. The
/// overview goes along, or play would soon leave it empty.
Vec3 drift_by(const System& system, double time);

}  // namespace nebula
