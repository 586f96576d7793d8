#pragma once

#include "planet/geography/geography.h"
#include "support/support.h"

namespace nebula::test {

inline PlanetSettings world_settings(std::int64_t seed, std::int64_t resolution = 64) {
    return {
        .radius = 6371000, .seed = seed, .geography = GeographySettings{.resolution = resolution}};
}

/// With the real heights, turned east by so many quarters of a degree.
PlanetSettings earth_settings(std::size_t turn = 0);

inline double meters(double height) {
    return height * 6371000;
}

}  // namespace nebula::test
