// Takes the place of math/simd.cpp in WebAssembly, which has one kind of vector.
#include <hwy/targets.h>

#include "core/math/simd.h"

namespace nebula {

std::vector<SimdTarget> simd_targets() {
    return {{HWY_STATIC_TARGET, hwy::TargetName(HWY_STATIC_TARGET)}};
}

void use_simd_target(const SimdTarget& /*target*/) {}

}  // namespace nebula
