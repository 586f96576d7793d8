#pragma once

#include "planet/features/mark_set.h"

namespace nebula {

/// Fills in the noises of those touches that have them. The directions are as for
/// MarkSet::touches().
void add_noises(std::span<Touch> touches, const PointBatch& points, std::span<const Vec3> exact);

}  // namespace nebula
