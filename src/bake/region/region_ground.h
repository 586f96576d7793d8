#pragma once

#include "bake/region/height_grid.h"
#include "bake/region/region_frame.h"
#include "core/work/progress.h"

namespace nebula {

/// The true ground and the water of a region, straight over the places of an even grid.
struct RegionGround {
    RegionGround(const Planet& planet, const RegionFrame& frame, std::size_t size,
                 const Progress& progress);

    bool is_wet(std::size_t vertex) const { return water.heights[vertex] > floor.heights[vertex]; }

    /// The higher of the two.
    HeightGrid surface() const;

    /// The water, carried one vertex on under the shore, so that no gap is left there.
    HeightGrid water_to_the_shore() const;

    HeightGrid floor;
    HeightGrid water;  ///< Of the sea, lakes and rivers. It has nothing where the ground is dry.
};

}  // namespace nebula
