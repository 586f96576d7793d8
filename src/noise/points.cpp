#include "noise/points.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/points.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

/// The compiler turns this into each target's shuffles.
void split_kernel(const float* HWY_RESTRICT points, std::size_t count,
                  PointBatch* HWY_RESTRICT batch) {
    for (std::size_t i = 0; i < count; ++i) {
        batch->x[i] = points[3 * i];
        batch->y[i] = points[3 * i + 1];
        batch->z[i] = points[3 * i + 2];
    }
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(split_kernel);

void PointBatch::assign(std::span<const Vec3f> points) {
    count = points.size();
    HWY_DYNAMIC_DISPATCH(split_kernel)(reinterpret_cast<const float*>(points.data()), count, this);
}

}  // namespace nebula
#endif
