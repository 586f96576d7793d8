#include "gravity/leapfrog.h"

namespace nebula {

Leapfrog::Leapfrog(Scheme scheme, const Gravity& gravity, const Motion& start)
    : scheme_(scheme), acceleration_(start.size()) {
    find_accelerations(gravity, start.position, acceleration_);
}

void Leapfrog::advance(const Gravity& gravity, Step& step) {
    const bool split = scheme_ == Scheme::kick_drift_kick;
    const double kick = split ? step.duration / 2 : step.duration;
    Motion& after = step.after;
    add_scaled(step.before.velocity, acceleration_, kick, after.velocity);
    add_scaled(step.before.position, after.velocity, step.duration, after.position);
    find_accelerations(gravity, after.position, acceleration_);
    if (split) add_scaled(after.velocity, acceleration_, kick, after.velocity);
}

State Leapfrog::state_at(const Step& step, std::size_t row, double time) const {
    if (time == step.end) return step.after[row];
    if (time == step.start) return step.before[row];
    return hermite(step.before[row], step.after[row], step.duration, step.share(time));
}

}  // namespace nebula
