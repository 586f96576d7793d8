#pragma once

#include "export/asset.h"
#include "simulation/simulation.h"

namespace nebula {

struct OrbitAnimation {
    std::vector<Animation> bodies;
    double error = 0;  ///< In the model's units; no body is ever farther from its true place.
};

/// Once around for the slowest body, but at most 100 times for the fastest and 5,000 turns of any
/// spin. Nothing if no body orbits or spins.
std::optional<double> usual_animation_span(const System& system);

/// Runs the simulation to `until`, a later time, and fits that into so many seconds. Each body is
/// kept within 1/10,000 of its distance from its nearest neighbor at the start. `scale`
/// multiplies lengths. Throws InputError if that would take too many keys.
OrbitAnimation animate_orbits(Simulation simulation, double until, double seconds, double scale,
                              const Progress& progress);

}  // namespace nebula
