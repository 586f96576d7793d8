#pragma once

#include "planet/paint/flow.h"
#include "planet/paint/material.h"
#include "planet/settings/palette.h"

namespace nebula {

/// A gas giant's cloud tops.
class GasBands {
public:
    GasBands(const Palette& palette, std::uint64_t seed);
    void paint(Patch& patch) const;

private:
    GasSettings settings_;
    Gradient gradient_;
    Blend blend_;
    Flow flow_;
    Jets jets_;
    SignedNoise zones_;
    SignedNoise bands_;
    SignedNoise unrest_;
    SignedNoise wisps_;
};

}  // namespace nebula
