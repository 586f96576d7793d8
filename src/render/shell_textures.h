#pragma once

#include "planet/planet_settings.h"
#include "render/gl_objects.h"

namespace nebula {

/// A cube map of opacity, looked up by direction in the planet's frame.
gl::Handle cloud_texture(const CloudSettings& settings, std::uint64_t planet_seed,
                         std::size_t size);

/// One row from the inner radius to the outer: linear color times opacity, and opacity.
gl::Handle ring_texture(const RingSettings& settings, std::uint64_t planet_seed);

}  // namespace nebula
