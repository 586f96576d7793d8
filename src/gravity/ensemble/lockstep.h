#pragma once

#include <span>

#include "gravity/forces/proximity.h"
#include "gravity/integrators/integrator.h"

namespace nebula {

struct LaneState;

/// Steps several copies of a small system at once, one to a SIMD lane. Each gets the very bits that
/// it would get alone, since each sum is made in the order that its integrator makes it in.
class Lockstep {
public:
    static constexpr std::size_t width = 8;

    struct Copy {
        const Gravity& gravity;
        Integrator& integrator;
        Step& step;                  ///< One whole step has been taken, and the next are as long.
        const Proximity* proximity;  ///< Null if nothing collides.
    };

    /// Leapfrog and Wisdom-Holman do, under plain gravity.
    static bool suits(const Gravity& gravity, const Integrator& integrator, const Step& step);
    /// Whether two that suit can share their vectors. Their masses may differ.
    static bool are_alike(const Copy& a, const Copy& b);

    /// Takes up to `steps` with at most `width` copies, and returns how many each has taken. One
    /// stops before a step in which something may touch, or leave the quick kernels' range. Of its
    /// `step`, only `after` is then set.
    static std::vector<std::size_t> advance(std::span<const Copy> copies, std::size_t steps);

private:
    static void load(const Copy& copy, std::size_t lane, LaneState& state);
    static void store(const LaneState& state, std::size_t lane, const Copy& copy);
};

}  // namespace nebula
