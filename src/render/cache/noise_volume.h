#pragma once

#include "render/gl/gl_objects.h"

namespace nebula {

/// Smooth noise that tiles in three dimensions, for waves, cloud edges, flames and the like.
/// shaders/noise.glsl reads it.
gl::Texture make_noise_volume();

}  // namespace nebula
