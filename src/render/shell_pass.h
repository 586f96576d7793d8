#pragma once

#include "render/body_frame.h"

namespace nebula {

/// Lights a body's ground, and lays its sea, air, clouds, rings and corona over the scene. They
/// have no meshes: each pixel's ray is met with spheres and a plane, and ends at the scene's depth.
void draw_shells(const BodyFrame& body);

}  // namespace nebula
