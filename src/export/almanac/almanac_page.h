#pragma once

#include "almanac/almanac.h"
#include "planet/planet_cache.h"

namespace nebula {

/// One HTML file that needs no other. `planet` is the observer's, or null, and is built only if
/// there is an eclipse to map.
std::string almanac_page(const Almanac& almanac, const LazyPlanetPointer& planet,
                         const Progress& progress = {});

}  // namespace nebula
