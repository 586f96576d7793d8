#pragma once

#include <cstdint>
#include <vector>

#include <glm/mat3x3.hpp>

#include "noise/points.h"

/// Noise that stays exact at a centimeter on a planet. A place finds its cell of a lattice in
/// doubles, and all else is worked out within that cell in floats. It is part of format 1.
namespace nebula {

/// In meters from the planet's center.
struct ExactBatch {
    std::array<double, batch_size> x{};
    std::array<double, batch_size> y{};
    std::array<double, batch_size> z{};
    std::size_t count = 0;
};

/// A cubic lattice, turned at random. A planet must be under 2^30 of its cells in radius.
struct NoiseLattice {
    NoiseLattice(std::uint64_t seed, double cell_size);

    /// How much of it shows in samples so many meters apart, from 0 to 1.
    float shown(double footprint) const;

    double size;
    glm::dmat3 turn;
    std::uint32_t key;
};

/// From `largest` down, each `ratio` times as fine as the last, and none under `finest`.
std::vector<NoiseLattice> lattice_ladder(std::uint64_t seed, double largest, double finest,
                                         double ratio);

/// Where a batch of places lies in a lattice.
class LatticeCells {
public:
    LatticeCells(const ExactBatch& places, const NoiseLattice& lattice);

    /// Smooth, with a deviation near 1.
    FloatBatch noise() const;

    /// Stripes that fork and end: the cosine and sine of a phase, both smaller where it is unsure.
    struct Stripes {
        FloatBatch cos;
        FloatBatch sin;
    };
    /// The phase grows along `across`, by its length in turns to a cell.
    Stripes stripes(const PointBatch& across) const;

    struct Pits {
        FloatBatch height;  ///< In cells.
        FloatBatch rubble;
    };
    /// `share` of the lattice's points make a crater, where they lie near enough to the ground.
    Pits craters(const PointBatch& up, float share) const;

    /// Soft spots, from 0 to about 1. `blur`, in cells, spreads each without adding to its sum.
    FloatBatch spots(const PointBatch& up, float blur) const;

private:
    PointBatch turned(const PointBatch& vectors) const;

    glm::mat3 turn_;
    PointBatch within_;
    std::array<std::uint32_t, batch_size> keys_;
};

}  // namespace nebula
