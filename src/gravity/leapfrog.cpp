#include "gravity/leapfrog.h"

namespace nebula {

Leapfrog::Leapfrog(Scheme scheme, const Gravity& gravity, const Motion& start)
    : scheme_(scheme), acceleration_(start.size()) {
    find_accelerations(gravity, start.position, start.velocity, acceleration_);
}

void Leapfrog::advance(const Gravity& gravity, Step& step) {
    const bool split = scheme_ == Scheme::kick_drift_kick;
    const double kick = split ? step.duration / 2 : step.duration;
    if (!gravity.relativity)
        return kick_drift_kick(gravity, {kick, split ? kick : 0}, step, acceleration_);
    Motion& after = step.after;
    add_scaled(step.before.velocity, acceleration_, kick, after.velocity);
    add_scaled(step.before.position, after.velocity, step.duration, after.position);
    if (split) {
        // That force needs the velocity at the end; this guess keeps the method of second order.
        Vec3Rows expected = after.velocity;
        add_scaled(expected, acceleration_, kick, expected);
        find_accelerations(gravity, after.position, expected, acceleration_);
    } else {
        find_accelerations(gravity, after.position, after.velocity, acceleration_);
    }
    if (split) add_scaled(after.velocity, acceleration_, kick, after.velocity);
}

State Leapfrog::state_at(const Gravity& /*gravity*/, const Step& step, std::size_t row,
                         double time) const {
    if (const auto known = step.at_either_end(row, time)) return *known;
    return hermite(step.before[row], step.after[row], step.duration, step.share(time));
}

}  // namespace nebula
