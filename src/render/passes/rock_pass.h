#pragma once

#include "render/passes/frame.h"

namespace nebula {

/// Below this radius in pixels a rock is a point.
inline constexpr double least_rock = 1;

/// Draws the rocks that are large enough to have a shape, in two instanced calls.
void draw_rocks(const Frame& frame);

}  // namespace nebula
