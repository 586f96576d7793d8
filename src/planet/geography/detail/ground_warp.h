#pragma once

#include <array>
#include <vector>

#include "noise/simplex.h"

namespace nebula {

/// Bends the grid at every scale, so that none of its straight lines shows on the planet. Each bend
/// is too gentle to fold, so rivers still run downhill and lakes stay level.
class GroundWarp {
public:
    explicit GroundWarp(std::uint64_t seed);

    /// From directions on the planet to where they are on the grid.
    void to_grid(PointBatch& points) const;

    /// The reverse. Each round takes off about two thirds of what is still wrong.
    std::vector<Vec3f> to_planet(std::span<const Vec3f> places, int rounds) const;

private:
    using Bend = std::array<Octave, 3>;

    /// Moves `points` by the bend's shifts at `at`, forward (1) or back (-1).
    static void shift(const Bend& bend, const PointBatch& at, float sign, PointBatch& points);

    std::vector<Bend> bends_;  ///< The finest first.
};

}  // namespace nebula
