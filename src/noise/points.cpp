#include "noise/points.h"

#include "core/math/vectorized.h"

namespace nebula {

void PointBatch::assign(std::span<const Vec3f> points) {
    count = points.size();
    vectorized([&] {
        const auto* const parts = reinterpret_cast<const float*>(points.data());
#pragma omp simd
        for (std::size_t i = 0; i < points.size(); ++i) {
            x[i] = parts[3 * i];
            y[i] = parts[3 * i + 1];
            z[i] = parts[3 * i + 2];
        }
    });
}

}  // namespace nebula
