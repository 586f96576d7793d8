#pragma once

#include "gravity/forces/forces.h"

namespace nebula {

/// How many of the first rows find_mutual_pulls() takes: none, or all but a few of the sources.
std::size_t mutual_rows(const Gravity& gravity);

/// Newton's accelerations of those rows, with each pair's distance found once for both.
void find_mutual_pulls(const Gravity& gravity, const Vec3Rows& position, Vec3Rows& acceleration);

}  // namespace nebula
