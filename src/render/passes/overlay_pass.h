#pragma once

#include "render/passes/body_frame.h"

/// What is drawn over the finished picture, in sRGB. All of it is projected in doubles before it
/// reaches the GPU, and is hidden by the ground in front of it.
namespace nebula {

void draw_paths(const Frame& frame);

/// With rings around highlighted bodies that have no ground to outline.
void draw_markers(const Frame& frame);

void draw_outline(const BodyFrame& body);

}  // namespace nebula
