#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nebula {

/// An instruction set that the kernels were built for and this processor has.
struct SimdTarget {
    std::int64_t id = 0;
    std::string name;
};

/// Best first. The last uses no vector instructions.
std::vector<SimdTarget> simd_targets();

/// Makes every kernel in the process use this target. Call it while no kernel is running.
void use_simd_target(const SimdTarget& target);

}  // namespace nebula
