#pragma once

#include "render/body_frame.h"

namespace nebula {

/// Lays a body's sea, air, clouds, rings and corona over the scene's light. They have no meshes:
/// each pixel's ray is met with spheres and a plane, and ends at the scene's depth.
void draw_shells(const BodyFrame& body);

}  // namespace nebula
