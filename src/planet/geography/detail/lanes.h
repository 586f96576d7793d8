#pragma once

#include <array>

namespace nebula {

/// A value for each of a few neighboring places, which are worked on together in vectors.
inline constexpr std::size_t lane_count = 16;
using Lanes = std::array<float, lane_count>;

// std::min and std::max give references, which keeps a loop from using vectors.
inline float not_below(float x, float least) {
    return x > least ? x : least;
}
inline float not_above(float x, float most) {
    return x < most ? x : most;
}

}  // namespace nebula
