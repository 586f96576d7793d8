#pragma once

#include <array>

#include "cli/commands.h"
#include "export/region/region_options.h"

/// The flags of a region to walk on, which `export` and `maps` share.
namespace nebula::cli {

struct RegionFlag {
    const char* key;  ///< In region_table().
    const char* value_name;
    const char* help;
};

inline constexpr std::array<RegionFlag, 4> region_flags{
    {{"sun", "LON,LAT",
      "The place that the sun is over (default: an afternoon sun, 35 degrees up)"},
     {"season", "SHARE", "Of the year, for snow and ice: 0 is January (default: 0.72)"},
     {"sky_width", "N", "Of the sky's panorama in pixels, 64 to 8192 (default: 4096)"},
     {"ground_cover", "LENGTH",
      "Place grass, ferns and pebbles this far around the center, up to 150m (default: 40m)"}}};

/// Nothing without --region. `radius` is the planet's. Throws InputError, naming the flag.
std::optional<RegionOptions> region_options(const Arguments& arguments, double radius);

}  // namespace nebula::cli
