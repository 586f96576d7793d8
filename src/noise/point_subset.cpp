#include "noise/point_subset.h"

namespace nebula {

// Not Highway's Compress, which on AVX2 copies its whole table for each vector.
PointSubset::PointSubset(const PointBatch& all, const FloatBatch& weights) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < all.count; ++i) {
        places[count] = static_cast<std::int32_t>(i);
        count += weights[i] != 0 ? 1U : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) points.set(i, all[static_cast<std::size_t>(places[i])]);
    points.count = count;
}

FloatBatch PointSubset::spread(const FloatBatch& values) const {
    FloatBatch all{};
    for (std::size_t i = 0; i < points.count; ++i)
        all[static_cast<std::size_t>(places[i])] = values[i];
    return all;
}

}  // namespace nebula
