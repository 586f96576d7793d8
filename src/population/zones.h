#pragma once

#include <array>

#include "noise/signed_noise.h"
#include "planet/settings/planet_settings.h"

namespace nebula {

/// Three noise fields divide a planet: each place belongs to the one that is largest there.
class Zones {
public:
    /// A planet with no population has the zones that the defaults would give it.
    explicit Zones(const PlanetSettings& planet);

    /// 1, 2 or 3.
    std::array<std::uint8_t, batch_size> at(const PointBatch& points) const;

private:
    std::array<SignedNoise, 3> fields_;
    Vec3f bias_{0};
};

/// What all of a population's randomness comes from.
std::uint64_t population_seed(const PlanetSettings& planet);

}  // namespace nebula
