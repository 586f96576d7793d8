#pragma once

#include <cstdint>
#include <optional>

#include "noise/simplex.h"

/// The noise of a family of Unity tutorials, quirks and rounding included, so that planets made
/// with it keep their terrain. It has small jumps, only 256 seeds, and no vector code.
namespace nebula {

/// In Unity's axes, where y is up.
float classic_noise(const Vec3f& point, std::uint8_t seed);

/// A seed's bytes, combined by exclusive or.
std::uint8_t fold_seed(std::uint64_t seed);

/// As fractal_noise() or, given a ridge weight, ridged_noise(). Points and offset are in our axes.
void classic_octaves(const Spectrum& spectrum, std::optional<float> ridge_weight,
                     const PointBatch& points, FloatBatch& sums);

}  // namespace nebula
