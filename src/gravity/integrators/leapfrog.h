#pragma once

#include <functional>

#include "gravity/forces/proximity.h"
#include "gravity/integrators/state_visitor.h"

namespace nebula {

/// The symplectic methods that take one force evaluation a step. Each finds all forces before
/// anything moves.
class Leapfrog {
public:
    enum class Scheme {
        kick_drift,       ///< Semi-implicit Euler, of first order.
        kick_drift_kick,  ///< Leapfrog, of second order and time-reversible.
    };

    Leapfrog() = default;
    Leapfrog(Scheme scheme, const Gravity& gravity, const Motion& start);

    void advance(const Gravity& gravity, Step& step) {
        const bool split = scheme_ == Scheme::kick_drift_kick;
        const Leap leap =
            split ? Leap{step.duration / 2, step.duration / 2} : Leap{step.duration, 0};
        gravity.is_plain() ? kick_drift_kick(gravity, leap, step, acceleration_)
                           : leap_in_parts(gravity, leap, step);
    }
    /// As leap_while_clear(), where that suits; otherwise it takes no step.
    std::size_t advance_while_clear(const Gravity& gravity, const Proximity* proximity,
                                    std::size_t steps, Step& step);
    State state_at(const Gravity& gravity, const Step& step, std::size_t row, double time) const;
    void visit(const Gravity& /*gravity*/, StateVisitor& visitor) { visitor.rows(acceleration_); }

private:
    friend class Lockstep;
    friend class SwarmLeapfrog;

    void leap_in_parts(const Gravity& gravity, const Leap& leap, Step& step,
                       const std::function<void()>& add_pulls = {});

    Scheme scheme_ = Scheme::kick_drift_kick;
    Vec3Rows acceleration_;  ///< At the end of the last step.
};

}  // namespace nebula
