#pragma once

#include "almanac/almanac.h"
#include "export/atlas/drawing.h"

namespace nebula {

/// A globe with the track of a central eclipse, and the land that sees part of it. `ground` is an
/// equirectangular map of the observer.
Drawing eclipse_map(const Almanac& almanac, const SkyEvent& eclipse, const Image& ground);

}  // namespace nebula
