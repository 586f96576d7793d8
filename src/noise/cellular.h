#pragma once

#include "noise/simplex.h"

namespace nebula {

enum class CellPattern {
    distance,  ///< To the nearest point: pits, or with negative strength, domes.
    edges,     ///< The second nearest less the nearest: 0 along the cells' borders.
    cells,     ///< One random value for each cell.
};

/// Voronoi noise with one point in each unit cube: the sum over octaves of a v, with v from 0 to 1.
/// Its bits are part of the file format.
void cellular_noise(std::span<const Octave> octaves, CellPattern pattern, const PointBatch& points,
                    FloatBatch& sums);

}  // namespace nebula
