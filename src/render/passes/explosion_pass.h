#pragma once

#include "render/passes/frame.h"

namespace nebula {

/// Lays its flash, fireball and shock ring over the scene's light.
void draw_explosion(const Frame& frame, const DrawnExplosion& explosion);

}  // namespace nebula
