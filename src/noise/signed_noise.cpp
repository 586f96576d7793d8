#include "noise/signed_noise.h"

#include "core/math/vectorized.h"

namespace nebula {

SignedNoise::SignedNoise(std::uint64_t seed, double frequency, int octaves, double persistence)
    : octaves_(make_octaves({seed, octaves, frequency, 2.07, persistence})) {
    float power = 0;
    for (const Octave& octave : octaves_) {
        middle_ += octave.amplitude / 2;
        power += octave.amplitude * octave.amplitude;
    }
    scale_ = octaves > 0 ? 2 / std::sqrt(power) : 0;
}

FloatBatch SignedNoise::operator()(const PointBatch& points) const {
    FloatBatch values;
    fractal_noise(octaves_, points, values);
    vectorized([&] {
        const float middle = middle_;
        const float scale = scale_;
        for (float& value : values) value = (value - middle) * scale;
    });
    return values;
}

}  // namespace nebula
