#pragma once

#include "noise/simplex.h"

namespace nebula {

/// Fractal noise around 0 with a standard deviation near 0.39, however many octaves it has.
class SignedNoise {
public:
    SignedNoise() = default;
    SignedNoise(std::uint64_t seed, double frequency, int octaves, double persistence = 0.5)
        : octaves_(make_octaves({seed, octaves, frequency, 2.07, persistence})) {
        float power = 0;
        for (const Octave& octave : octaves_) {
            middle_ += octave.amplitude / 2;
            power += octave.amplitude * octave.amplitude;
        }
        scale_ = octaves > 0 ? 2 / std::sqrt(power) : 0;
    }

    FloatBatch operator()(const PointBatch& points) const {
        FloatBatch values;
        fractal_noise(octaves_, points, values);
        for (float& value : values) value = (value - middle_) * scale_;
        return values;
    }

private:
    std::vector<Octave> octaves_;
    float middle_ = 0;
    float scale_ = 0;
};

}  // namespace nebula
