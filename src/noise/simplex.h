#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math/vec.h"
#include "noise/points.h"

/// 3D simplex noise in [-1, 1], smooth everywhere. Its bits are part of the file format: they are
/// the same on every processor and never change. docs/architecture.md has the construction.
namespace nebula {

/// One octave, ready for the kernel.
struct Octave {
    float frequency = 1;
    float amplitude = 1;
    Vec3f shift{0};         ///< The offset and a seeded shift, in lattice coordinates.
    std::uint32_t key = 0;  ///< Seeds the gradients.
};

struct Spectrum {
    std::uint64_t seed = 0;
    int octaves = 1;
    double frequency = 1;
    double lacunarity = 2;
    double persistence = 0.5;
    Vec3 offset{0};
};

/// An octave's noise depends on the seed and its number alone, so adding octaves adds detail and
/// keeps the large shapes.
std::vector<Octave> make_octaves(const Spectrum& spectrum);

/// The sum over octaves of a (n + 1) / 2.
void fractal_noise(std::span<const Octave> octaves, const PointBatch& points, FloatBatch& sums);

/// The sum over octaves of a v, with v = (1 - |n|)^2 w. The weight w starts at 1 and becomes
/// v * ridge_weight, limited to 0..1, so that detail gathers on the ridges.
void ridged_noise(std::span<const Octave> octaves, float ridge_weight, const PointBatch& points,
                  FloatBatch& sums);

}  // namespace nebula
