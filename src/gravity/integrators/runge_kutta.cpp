#include "gravity/integrators/runge_kutta.h"

namespace nebula {

RungeKutta::RungeKutta(const Gravity& gravity, const Motion& start)
    : acceleration_before_(start.size()),
      acceleration_after_(start.size()),
      stage_(start.size()),
      stage_acceleration_(start.size()) {
    find_accelerations(gravity, start.position, start.velocity, acceleration_after_);
}

void RungeKutta::advance(const Gravity& gravity, Step& step) {
    acceleration_before_.swap(acceleration_after_);
    const double h = step.duration;
    const Motion& before = step.before;
    // The slopes are summed apart from the state, which is then rounded only once.
    Motion& sum = step.after;
    sum.position = stage_.velocity = before.velocity;
    sum.velocity = stage_acceleration_ = acceleration_before_;
    for (const auto& [reach, weight] : {std::pair{0.5, 2.0}, {0.5, 2.0}, {1.0, 1.0}}) {
        add_scaled(before.position, stage_.velocity, reach * h, stage_.position);
        add_scaled(before.velocity, stage_acceleration_, reach * h, stage_.velocity);
        find_accelerations(gravity, stage_.position, stage_.velocity, stage_acceleration_);
        add_scaled(sum.position, stage_.velocity, weight, sum.position);
        add_scaled(sum.velocity, stage_acceleration_, weight, sum.velocity);
    }
    add_scaled(before.position, sum.position, h / 6, step.after.position);
    add_scaled(before.velocity, sum.velocity, h / 6, step.after.velocity);
    find_accelerations(gravity, step.after.position, step.after.velocity, acceleration_after_);
}

State RungeKutta::state_at(const Gravity& /*gravity*/, const Step& step, std::size_t row,
                           double time) const {
    if (const auto known = step.at_either_end(row, time)) return *known;
    return hermite(step.before[row], step.after[row], acceleration_before_[row],
                   acceleration_after_[row], step.duration, step.share(time));
}

void RungeKutta::visit(const Gravity& /*gravity*/, StateVisitor& visitor) {
    visitor.rows(acceleration_before_);
    visitor.rows(acceleration_after_);
    stage_ = Motion(acceleration_after_.size());
}

}  // namespace nebula
