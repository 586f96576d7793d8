#pragma once

#include <span>

#include "gravity/motion.h"

/// Motion around point masses for many rows at once. `mu` has G(M + m) for each row and its
/// padding; with 0, a row goes straight on. No row's bits depend on another's.
namespace nebula {

/// Adds `kicks` times `kick_time` to the velocities, and then follows each conic for `time`. `to`
/// may be `from`.
void kick_and_follow_conics(std::span<const double> mu, const Motion& from, const Vec3Rows& kicks,
                            double kick_time, double time, Motion& to);

/// Takes each center's pull out of the accelerations. Returns whether any mu / r^3 is above
/// `strong`.
bool remove_central_pulls(std::span<const double> mu, double strong, const Vec3Rows& position,
                          Vec3Rows& acceleration);

}  // namespace nebula
