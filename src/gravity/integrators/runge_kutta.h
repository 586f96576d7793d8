#pragma once

#include "gravity/forces/forces.h"
#include "gravity/integrators/state_visitor.h"

namespace nebula {

/// The classical Runge-Kutta method, of fourth order. It is not symplectic, so energy drifts.
class RungeKutta {
public:
    RungeKutta(const Gravity& gravity, const Motion& start);

    void advance(const Gravity& gravity, Step& step);
    State state_at(const Gravity& gravity, const Step& step, std::size_t row, double time) const;
    void visit(const Gravity& gravity, StateVisitor& visitor);

private:
    Vec3Rows acceleration_before_;
    Vec3Rows acceleration_after_;
    Motion stage_;
    Vec3Rows stage_acceleration_;
};

}  // namespace nebula
