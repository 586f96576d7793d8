#include "core/math/vectorized.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/vectorized.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

namespace nebula::HWY_NAMESPACE {

VectorWidth width_of_target() {
    if constexpr (HWY_TARGET <= HWY_AVX3) return VectorWidth::avx512;
    return HWY_TARGET == HWY_AVX2 ? VectorWidth::avx2 : VectorWidth::usual;
}

}  // namespace nebula::HWY_NAMESPACE

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(width_of_target);

VectorWidth vector_width() {
    return HWY_DYNAMIC_DISPATCH(width_of_target)();
}

}  // namespace nebula
#endif
