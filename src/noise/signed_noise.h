#pragma once

#include "noise/simplex.h"

namespace nebula {

/// Fractal noise around 0 with a standard deviation near 0.39, however many octaves it has.
class SignedNoise {
public:
    SignedNoise() = default;
    SignedNoise(std::uint64_t seed, double frequency, int octaves, double persistence = 0.5);

    FloatBatch operator()(const PointBatch& points) const;

private:
    std::vector<Octave> octaves_;
    float middle_ = 0;
    float scale_ = 0;
};

}  // namespace nebula
