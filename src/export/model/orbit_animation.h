#pragma once

#include "bake/models/asset.h"
#include "simulation/run/simulation.h"

namespace nebula {

struct OrbitAnimation {
    std::vector<Animation> bodies;
    double error = 0;  ///< In the model's units; no body is ever farther from its true place.
};

/// The most that the fastest body may do in an animation.
struct AnimationLimits {
    double orbits = 100;
    double turns = 5000;  ///< About its axis.
};

/// For a player that keeps only so many evenly spaced frames of it.
AnimationLimits limits_when_sampled(double frames);

struct AnimationSpans {
    double usual = 0;    ///< Once around for the slowest body, within the limits; 0 if none moves.
    double longest = 0;  ///< That the limits allow.
};

AnimationSpans animation_spans(const System& system, const AnimationLimits& limits);

/// Runs the simulation to `until`, a later time, and fits its motion around `origin` into so many
/// seconds. Each body is kept within 1/10,000 of its distance from its nearest neighbor at the
/// start. `scale` multiplies lengths. Throws InputError if that would take too many keys.
OrbitAnimation animate_orbits(Simulation simulation, const Center& origin, double until,
                              double seconds, double scale, const Progress& progress);

}  // namespace nebula
