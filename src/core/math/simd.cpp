#include "core/math/simd.h"

#include <hwy/targets.h>

namespace nebula {

std::vector<SimdTarget> simd_targets() {
    std::vector<SimdTarget> targets;
    for (const std::int64_t id : hwy::SupportedAndGeneratedTargets()) {
        targets.push_back({id, hwy::TargetName(id)});
    }
    // Highway asks more of an Arm processor than our kernels use.
    if (targets.empty()) targets.push_back({HWY_STATIC_TARGET, hwy::TargetName(HWY_STATIC_TARGET)});
    return targets;
}

void use_simd_target(const SimdTarget& target) {
    hwy::DisableTargets(~target.id);
    // Asking which targets there are also resets the choice to the best, so choose last.
    const std::int64_t usable = hwy::SupportedTargets() & target.id;
    hwy::GetChosenTarget().Update(usable);
}

}  // namespace nebula
