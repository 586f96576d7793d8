#pragma once

#include "core/image.h"
#include "core/progress.h"
#include "render/view.h"

namespace nebula {

inline constexpr std::size_t max_picture_size = 8192;

/// Draws in linear light with 4x antialiasing, and tone-maps to sRGB. An OpenGL context must be
/// current. Throws Failure.
Image render(const View& view, const Progress& progress = {});

}  // namespace nebula
