#pragma once

#include "render/passes/frame.h"

/// What is too small to have a shape. Points are projected in doubles, and need no jitter.
namespace nebula {

void draw_rock_points(const Frame& frame);
void draw_body_points(const Frame& frame);

}  // namespace nebula
