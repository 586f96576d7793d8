#pragma once

#include "noise/signed_noise.h"
#include "planet/paint/material.h"
#include "planet/settings/palette.h"

namespace nebula {

/// The color of a black body in linear sRGB, with its largest channel 1.
Vec3f blackbody(double kelvins);

/// A star's photosphere: hot granules between cooler lanes, and spots.
class StarSurface {
public:
    StarSurface(const StarSettings& settings, std::uint64_t seed);
    void paint(Patch& patch) const;

private:
    StarSettings settings_;
    Gradient glow_;  ///< From the middle of a spot to the hottest granule.
    std::vector<Octave> granules_;
    SignedNoise wobble_;
    SignedNoise mottle_;
    SignedNoise activity_;
};

}  // namespace nebula
