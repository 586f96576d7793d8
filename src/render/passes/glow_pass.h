#pragma once

#include "render/passes/frame.h"

namespace nebula {

/// Adds the light of the view's glows, where nothing is in front of them.
void draw_glows(const Frame& frame);

/// Adds the light of a body's hot craters, once its shells are drawn.
void draw_embers(const Frame& frame, const DrawnBody& body, int rank);

}  // namespace nebula
