#include "noise/point_subset.h"

#include <cstring>
#include <numeric>

#include "core/math/vectorized.h"

namespace nebula {

// Not Highway's Compress, which on AVX2 copies its whole table for each vector.
PointSubset::PointSubset(const PointBatch& all, const FloatBatch& weights) {
    // Neighbors are alike, so most blocks of them are all in or all out.
    constexpr std::size_t block = 16;
    points.count = vectorized([&] {
        std::array<std::uint8_t, batch_size> wanted;
        for (std::size_t i = 0; i < batch_size; ++i) wanted[i] = weights[i] != 0 ? 1 : 0;
        std::size_t count = 0;
        for (std::size_t first = 0; first < all.count; first += block) {
            std::array<std::uint64_t, 2> words{};
            std::memcpy(words.data(), &wanted[first], block);
            if ((words[0] | words[1]) == 0) continue;
            if ((words[0] & words[1]) == 0x0101010101010101U && first + block <= all.count) {
                std::memcpy(&points.x[count], &all.x[first], block * sizeof(float));
                std::memcpy(&points.y[count], &all.y[first], block * sizeof(float));
                std::memcpy(&points.z[count], &all.z[first], block * sizeof(float));
                std::iota(&places[count], &places[count] + block, static_cast<std::int32_t>(first));
                count += block;
                continue;
            }
            const std::size_t before = count;
            for (std::size_t i = first; i < std::min(first + block, all.count); ++i) {
                places[count] = static_cast<std::int32_t>(i);
                count += wanted[i];
            }
            for (std::size_t i = before; i < count; ++i)
                points.set(i, all[static_cast<std::size_t>(places[i])]);
        }
        return count;
    });
}

FloatBatch PointSubset::spread(const FloatBatch& values) const {
    FloatBatch all{};
    for (std::size_t i = 0; i < points.count; ++i)
        all[static_cast<std::size_t>(places[i])] = values[i];
    return all;
}

}  // namespace nebula
