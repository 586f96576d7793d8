#pragma once

#include "planet/settings/planet_settings.h"

namespace nebula {

struct RingMatter {
    Color color;
    float opacity = 0;
};

/// At a distance from the center in radii. Bands finer than `footprint` are smoothed away.
RingMatter ring_at(const RingSettings& rings, std::uint64_t planet_seed, double radius,
                   double footprint = 0);

}  // namespace nebula
