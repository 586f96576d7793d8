#pragma once

#include <cstdint>

#include "noise/points.h"

namespace nebula {

/// Some points of a batch, and the place that each has there.
struct PointSubset {
    /// Those whose weight is not 0.
    PointSubset(const PointBatch& all, const FloatBatch& weights);

    /// From one value for each of these to one for each of all, which is 0 for the others.
    FloatBatch spread(const FloatBatch& values) const;

    PointBatch points;
    std::array<std::int32_t, batch_size> places{};
};

}  // namespace nebula
