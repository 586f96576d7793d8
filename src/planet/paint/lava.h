#pragma once

#include "noise/signed_noise.h"
#include "planet/paint/material.h"
#include "planet/settings/palette.h"

namespace nebula {

/// Molten seas under drifting plates of crust, and glowing cracks in the land beside them.
class Lava {
public:
    Lava(LavaSettings settings, std::uint64_t seed);

    void paint_sea(Patch& patch) const;
    void crack_land(Patch& patch) const;

private:
    /// 0 along the cracks, rising toward the middle of the plates.
    FloatBatch plates(const PointBatch& points, float scale) const;
    void heat(Material& material, float heat, float share) const;

    LavaSettings settings_;
    std::array<std::vector<Octave>, 2> cells_;
    std::array<SignedNoise, 3> bends_;
    SignedNoise upwelling_;
};

}  // namespace nebula
