#pragma once

#include <cstdint>

#include "core/image.h"

namespace nebula {

/// The band reaches this far from the galaxy's plane, in radians.
inline constexpr double galaxy_half_height = 0.5;

/// A galaxy seen from within: an equirectangular strip in sRGB with the core in its middle.
Image bake_galaxy(std::uint64_t seed, std::size_t width);

}  // namespace nebula
