#include "noise/point_subset.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/point_subset.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

void subset_kernel(const PointBatch& all, const FloatBatch& weights, PointSubset& subset) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<float, 16> floats;
    const hn::RebindToSigned<decltype(floats)> integers;
    PointBatch& kept = subset.points;
    std::size_t count = 0;
    for (std::size_t i = 0; i < all.count; i += hn::Lanes(floats)) {
        const auto chosen = hn::And(hn::Load(floats, &weights[i]) != hn::Zero(floats),
                                    hn::FirstN(floats, std::min(all.count - i, hn::Lanes(floats))));
        hn::StoreU(hn::Compress(hn::Load(floats, &all.x[i]), chosen), floats, &kept.x[count]);
        hn::StoreU(hn::Compress(hn::Load(floats, &all.y[i]), chosen), floats, &kept.y[count]);
        hn::StoreU(hn::Compress(hn::Load(floats, &all.z[i]), chosen), floats, &kept.z[count]);
        hn::StoreU(hn::Compress(hn::Iota(integers, static_cast<std::int32_t>(i)),
                                hn::RebindMask(integers, chosen)),
                   integers, &subset.places[count]);
        count += hn::CountTrue(floats, chosen);
    }
    kept.count = count;
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(subset_kernel);

PointSubset::PointSubset(const PointBatch& all, const FloatBatch& weights) {
    HWY_DYNAMIC_DISPATCH(subset_kernel)(all, weights, *this);
}

FloatBatch PointSubset::spread(const FloatBatch& values) const {
    FloatBatch all{};
    for (std::size_t i = 0; i < points.count; ++i)
        all[static_cast<std::size_t>(places[i])] = values[i];
    return all;
}

}  // namespace nebula
#endif
