#pragma once

#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

#include "core/math/vec.h"

namespace nebula {

/// Smooth noise that tiles in three dimensions: a sum of plane waves with whole numbers of periods,
/// about 7, across it. The renderer and exported skies share it, and so have the same clouds.
struct NoiseWaves {
    static constexpr int size = 64;

    NoiseWaves();

    /// As noise() in shaders/noise.glsl: its slope, and then its value, each with a deviation of 1.
    /// Its waves are about 1 long.
    glm::vec4 operator()(const Vec3& place) const;

    /// The same four, each with a deviation of 1/6 around 1/2.
    std::vector<glm::vec4> texels;
};

/// Turns each octave against the last, so that their repeats do not line up.
inline const glm::dmat3 octave_turn = glm::dmat3(2, 2, -1, -1, 2, 2, 2, -1, 2) / 3.0;

}  // namespace nebula
