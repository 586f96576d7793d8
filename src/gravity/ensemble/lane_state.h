#pragma once

#include <array>

#include "gravity/ensemble/lockstep.h"

namespace nebula {

/// Copies of one system, with body b of copy c in row b * Lockstep::width + c. For Wisdom-Holman
/// the bodies are each copy's Jacobi orbits.
struct LaneState {
    /// All that a step starts from.
    struct Moment {
        Orbits orbits;
        Vec3Rows kicks;     ///< For leapfrog, the accelerations.
        Motion relative;    ///< Wisdom-Holman: to the center, which comes last.
        Vec3Rows traveled;  ///< Wisdom-Holman: where the barycenter is.
    };

    LaneState(std::size_t body_count, std::size_t source_count);

    std::size_t bodies = 0;
    std::size_t sources = 0;
    double duration = 0;
    bool collides = false;

    Column gm;
    Column mobility;
    Column radii;  ///< With the center's last.

    // As in a JacobiChain.
    Column weight;
    Column mu;
    Column share;
    Column over_inside;
    Column central_gm;
    Vec3Rows drift;  ///< The barycenter's velocity.

    std::array<Moment, 2> moments;  ///< The present one is first.
    Vec3Rows pulls;
    Column scratch;

    /// 1 for the lanes that still count. A step leaves 1 in `doubts` for those that should not have
    /// taken it.
    alignas(64) std::array<double, Lockstep::width> wanted{};
    alignas(64) std::array<double, Lockstep::width> doubts{};
};

/// Each takes steps until a wanted lane has doubts, and returns how many came before that one. Its
/// end is then the second moment.
std::size_t leapfrog_in_lanes(LaneState& state, std::size_t steps);
std::size_t wisdom_holman_in_lanes(LaneState& state, std::size_t steps);

}  // namespace nebula
