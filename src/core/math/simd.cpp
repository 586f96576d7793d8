#include "core/math/simd.h"

#include <hwy/targets.h>

namespace nebula {

std::vector<SimdTarget> simd_targets() {
    std::vector<SimdTarget> targets;
    for (const std::int64_t id : hwy::SupportedAndGeneratedTargets()) {
        targets.push_back({id, hwy::TargetName(id)});
    }
    return targets;
}

void use_simd_target(const SimdTarget& target) {
    hwy::DisableTargets(~target.id);
    // Asking which targets there are also resets the choice to the best, so choose last.
    const std::int64_t usable = hwy::SupportedTargets() & target.id;
    hwy::GetChosenTarget().Update(usable);
}

}  // namespace nebula
