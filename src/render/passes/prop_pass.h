#pragma once

#include "render/passes/body_frame.h"

namespace nebula {

/// Draws the props that were culled for this frame into the scene's surface, light and depth. They
/// are then lit with their planet's ground.
void draw_props(const BodyFrame& body);

/// Into the shadow map that is bound.
void cast_props(const BodyFrame& body, const CastShadows& shadows);
void cast_props(const BodyFrame& body, const Cascade& cascade);

}  // namespace nebula
