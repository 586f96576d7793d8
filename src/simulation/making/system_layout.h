#pragma once

#include "simulation/making/system_maker.h"
#include "simulation/making/system_sketch.h"

namespace nebula {

/// Gives a sketch sizes, masses and orbits. `caution`, from 1 up, widens the gaps between those.
MadeSystem lay_out_system(const SystemSketch& sketch, Units units, double caution, Random& random);

}  // namespace nebula
