#include "planet/paint/rings.h"

#include <algorithm>

#include "core/math/hash.h"

namespace nebula {
namespace {

/// Smooth, from -1 to 1.
double line_noise(std::uint64_t seed, double x) {
    const auto value = [&](double cell) {
        return Random(seed, static_cast<std::uint64_t>(cell)).uniform(-1, 1);
    };
    return std::lerp(value(std::floor(x)), value(std::floor(x) + 1),
                     ramp(0.0, 1.0, x - std::floor(x)));
}

}  // namespace

RingMatter ring_at(const RingSettings& rings, std::uint64_t planet_seed, double radius,
                   double footprint) {
    const double width = rings.outer_radius - rings.inner_radius;
    const double x = (radius - rings.inner_radius) / width;
    if (!(x > 0 && x < 1)) return {rings.gradient.front().color};
    const std::uint64_t seed = hash(hash(planet_seed, static_cast<std::uint64_t>(rings.seed)), 600);
    const double blur = footprint / width;
    // Broad zones with sharp edges, as Saturn's: a faint inner one, and denser ones beyond.
    const double zones = 7 * x + 0.6 * line_noise(seed + 60, 5 * x);
    const double level =
        std::floor(zones) + ramp(0.9 - std::min(7 * blur, 0.9), 1.0, zones - std::floor(zones));
    double density = 0.42 + 0.3 * ramp(0.5, 2.5, level) + 0.27 * line_noise(seed, level + 2);
    // Ringlets crowd in some stretches, and leave others smooth.
    const double grooved = 0.2 + 0.8 * ramp(-0.4, 0.7, line_noise(seed + 61, 11 * x));
    for (std::uint64_t octave = 1; octave <= 7; ++octave) {
        const double frequency = 8 * std::pow(2.1, octave);
        density += 0.36 * grooved * rings.banding * std::pow(0.82, octave) *
                   line_noise(seed + octave, x * frequency) *
                   (1 - ramp(0.3, 1.0, blur * frequency));
    }
    density = std::clamp(density, 0.0, 1.0);
    double presence = ramp(0.0, 0.1, x) * ramp(0.0, 0.008 + blur, 1 - x);
    for (std::int64_t gap = 0; gap < rings.gaps; ++gap) {
        Random random(seed + 99, static_cast<std::uint64_t>(gap));
        const double away =
            std::abs(x - (gap == 0 ? random.uniform(0.5, 0.75) : random.uniform(0.15, 0.95)));
        const double half = gap == 0 ? random.uniform(0.018, 0.034) : random.uniform(0.002, 0.009);
        presence *= ramp(0.7 * half - blur, 1.2 * half + blur, away);
    }
    const double shade = density + 0.22 * line_noise(seed + 50, level + 2);
    return {color_at(rings.gradient, Blend::smooth, static_cast<float>(shade)),
            static_cast<float>(rings.opacity * density * presence)};
}

}  // namespace nebula
