#include "gravity/integrators/gauss_radau.h"

namespace nebula {

GaussRadau::GaussRadau(const Motion& start)
    : scheme_(std::vector<double>(3 * start.position.stride())), acceleration_(start.size()) {}

Hurry GaussRadau::find_hurry(const Gravity& gravity, const Motion& motion) {
    Hurry hurry;
    for (std::size_t row = 1; row < gravity.sources(); ++row) {
        const State here = motion[row];
        for (std::size_t other = 0; other < row; ++other) {
            const double gm = gravity.gm[row] * gravity.mobility[other] +
                              gravity.gm[other] * gravity.mobility[row];
            const double rate = radau::rate_squared(motion[other] - here, gm);
            if (rate > hurry.rate_squared) hurry = {rate, row, other};
        }
    }
    return hurry;
}

void GaussRadau::advance(const Gravity& gravity, Step& step) {
    Motion& at = step.after;
    scheme_.advance(step.before.position.data(), step.before.velocity.data(), step.duration,
                    gravity.relativity.has_value(),
                    {at.position.data(), at.velocity.data(), acceleration_.data()}, scratch_,
                    [&](std::size_t /*node*/) {
                        find_accelerations(gravity, at.position, at.velocity, acceleration_);
                    });
}

State GaussRadau::state_at(const Gravity& /*gravity*/, const Step& step, std::size_t row,
                           double time) const {
    if (const auto known = step.at_either_end(row, time)) return *known;
    return state_at_share(step, row, step.share(time));
}

State GaussRadau::state_at_share(const Step& step, std::size_t row, double share) const {
    const std::size_t stride = step.before.position.stride();
    return scheme_.state_at(step.before[row], row, stride, share);
}

}  // namespace nebula
