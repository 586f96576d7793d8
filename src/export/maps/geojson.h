#pragma once

#include <string>

#include "planet/planet.h"

namespace nebula {

/// FeatureCollections, after RFC 7946. Each is empty for a planet that has none of the thing.
std::string rivers_geojson(const Planet& planet, const Progress& progress = {});
std::string lakes_geojson(const Planet& planet, const Progress& progress = {});
std::string coasts_geojson(const Planet& planet, const Progress& progress = {});
std::string plates_geojson(const Planet& planet, const Progress& progress = {});

}  // namespace nebula
