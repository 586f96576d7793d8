#pragma once

#include "gravity/forces/proximity.h"

namespace nebula {

/// Whether leap_while_clear() takes such a system: one that fits a vector, with one source to
/// spare.
bool has_few_rows(const Gravity& gravity, std::size_t rows);

/// Takes up to so many steps of kick_drift_kick() on step.after, with its bits but without leaving
/// the registers. Returns how many: it stops before one in which something may touch, or leave the
/// quick way's range. `proximity` is null if nothing collides.
std::size_t leap_while_clear(const Gravity& gravity, const Proximity* proximity, std::size_t steps,
                             Step& step, Vec3Rows& acceleration);

}  // namespace nebula
