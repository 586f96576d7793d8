#pragma once

#include "render/passes/frame.h"

/// What is too small to have a shape. Points are projected in doubles, and need no jitter.
namespace nebula {

void draw_rock_points(const Frame& frame);
/// Those with a `point_light` are drawn `behind_air`, as the stars are.
void draw_body_points(const Frame& frame, bool behind_air);

}  // namespace nebula
