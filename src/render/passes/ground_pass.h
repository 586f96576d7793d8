#pragma once

#include "render/passes/body_frame.h"

namespace nebula {

/// Draws a body's tiles into the scene's surface and depth, and their glow into its light. Quick
/// ground writes no surface, so it must come first. Ground with no glow leaves the light as it is,
/// unless it may be drawn `over_light`.
void draw_ground(const BodyFrame& body, bool over_light);

/// With the program in use. Each of the four bits of `quarters` stands for one.
void draw_tile(gl::Program& program, const BodyFrame& body, const ChosenTile& chosen,
               unsigned quarters, bool skirts);

}  // namespace nebula
