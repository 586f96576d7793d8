#pragma once

#include <span>
#include <vector>

#include "gravity/motion.h"

/// Motion around point masses for many rows at once. `mu` has G(M + m) for each row and its
/// padding; with 0, a row goes straight on. No row's bits depend on another's.
namespace nebula {

/// States, each relative to its own center. A step would otherwise begin by waiting for a root and
/// a quotient, so they are found as soon as the positions are.
struct Orbits {
    Motion motion;
    Column distance;
    Column over_distance;  ///< 0 at the center itself.

    explicit Orbits(std::size_t rows)
        : motion(rows), distance(padded(rows)), over_distance(padded(rows)) {}

    /// After the positions, or their number, were set from outside.
    void measure();

    void swap(Orbits& other) noexcept {
        motion.swap(other.motion);
        distance.swap(other.distance);
        over_distance.swap(other.over_distance);
    }
};

/// Adds `kicks` times `kick_time` to the velocities, and then follows each conic for `time`. `to`
/// may be `from`.
void kick_and_follow_conics(std::span<const double> mu, const Orbits& from, const Vec3Rows& kicks,
                            double kick_time, double time, Orbits& to);

}  // namespace nebula
