#include "gravity/integrators/leapfrog.h"

#include "gravity/forces/few_leaps.h"

namespace nebula {

Leapfrog::Leapfrog(Scheme scheme, const Gravity& gravity, const Motion& start)
    : scheme_(scheme), acceleration_(start.size()) {
    find_accelerations(gravity, start.position, start.velocity, acceleration_);
}

void Leapfrog::leap_in_parts(const Gravity& gravity, const Leap& leap, Step& step,
                             const std::function<void()>& add_pulls) {
    Motion& after = step.after;
    add_scaled(step.before.velocity, acceleration_, leap.first_kick, after.velocity);
    add_scaled(step.before.position, after.velocity, step.duration, after.position);
    // Relativity needs the velocity at the end; this guess keeps leapfrog of second order.
    Vec3Rows expected(gravity.relativity ? after.size() : 0);
    if (gravity.relativity) add_scaled(after.velocity, acceleration_, leap.second_kick, expected);
    find_accelerations(gravity, after.position, gravity.relativity ? expected : after.velocity,
                       acceleration_);
    if (add_pulls) add_pulls();
    add_scaled(after.velocity, acceleration_, leap.second_kick, after.velocity);
}

std::size_t Leapfrog::advance_while_clear(const Gravity& gravity, const Proximity* proximity,
                                          std::size_t steps, Step& step) {
    return scheme_ == Scheme::kick_drift_kick && has_few_rows(gravity, step.after.size())
               ? leap_while_clear(gravity, proximity, steps, step, acceleration_)
               : 0;
}

State Leapfrog::state_at(const Gravity& /*gravity*/, const Step& step, std::size_t row,
                         double time) const {
    if (const auto known = step.at_either_end(row, time)) return *known;
    return hermite(step.before[row], step.after[row], step.duration, step.share(time));
}

}  // namespace nebula
