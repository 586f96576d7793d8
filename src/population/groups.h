#pragma once

#include "planet/settings/population_settings.h"

namespace nebula {

/// A group with all that its file leaves open filled in from its kind, and its own count and scale
/// passed on to its elements. The kinds' numbers are part of format 1.
struct Group {
    std::string name;
    std::uint64_t seed = 0;  ///< From its own and its place in the list, and never from a name.
    Footing on = Footing::land;
    double min_height = 0;
    double max_height = 1;
    double margin = 0.002;
    double max_slope = 30;
    double min_altitude = 0.08;
    double max_altitude = 0.25;
    double period = 0;
    std::int64_t zone = 0;
    std::optional<Biome> biome;
    double clumping = 0;
    double near_water = 0;
    std::optional<std::string> mask;
    std::optional<std::string> avoid;
    std::vector<ElementSettings> elements;  ///< Each has a footprint.
};

Group complete_group(const GroupSettings& settings, std::size_t place = 0);

}  // namespace nebula
