#pragma once

#include <cmath>

namespace nebula {

/// How the land lies at one place of a fine ground: what its paint and plants follow.
struct Lie {
    /// Two noises with a deviation near 1, which have detail from tens of kilometers to meters.
    float patches = 0;
    float mottle = 0;
    float hollow = 0;  ///< From -1 on a spur to 1 in a gully.
    float rugged = 0;  ///< From 0 on a plain to 1 among mountains.
    float dunes = 0;
    float rubble = 0;            ///< Around fresh craters.
    float town = 0;              ///< How built up it would be, if people could live there.
    float to_shore = HUGE_VALF;  ///< Of the sea or a lake, roughly, in meters.
    float to_bank = HUGE_VALF;   ///< Of a river, in meters.
};

}  // namespace nebula
