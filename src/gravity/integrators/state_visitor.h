#pragma once

#include <span>

#include "gravity/motion.h"

namespace nebula {

/// Goes over all the numbers that an integrator carries from one step to the next, to save,
/// restore or trim them.
class StateVisitor {
public:
    virtual ~StateVisitor() = default;

    virtual void numbers(std::span<double> values) = 0;
    virtual void rows(Vec3Rows& values) { numbers({values.data(), 3 * values.stride()}); }

    void number(double& value) { numbers({&value, 1}); }
    void motion(Motion& values) {
        rows(values.position);
        rows(values.velocity);
    }
};

}  // namespace nebula
