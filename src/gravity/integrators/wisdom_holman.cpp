#include "gravity/integrators/wisdom_holman.h"

#include <algorithm>
#include <array>
#include <utility>

#include "orbit/kepler.h"

namespace nebula {
namespace {

/// With x the step times the Kepler flow's Lie derivative, kick-drift-kick follows the kicks times
/// (x/2) coth(x/2), not the kicks. These b solve sum 2 b_i sinh(i x / 2) = ((x/2) coth(x/2) - 1) /
/// x through x^7, which removes every error that is linear in the masses up to the step's ninth
/// power.
constexpr std::array corrector_weights{9173.0 / 56700, -12317.0 / 226800, 73.0 / 6300,
                                       -521.0 / 453600};

std::vector<double> distances_from_center(const Gravity& gravity, const Vec3Rows& position) {
    const Vec3 center = position[heaviest_source(gravity)];
    std::vector<double> distances(gravity.sources());
    for (std::size_t row = 0; row < distances.size(); ++row)
        distances[row] = length(position[row] - center);
    return distances;
}

}  // namespace

WisdomHolman::WisdomHolman(const Gravity& gravity, const Motion& start)
    : distances_(distances_from_center(gravity, start.position)),
      chain_(gravity, distances_, start.size()),
      before_(chain_.from_inertial(start)),
      after_(before_),
      workings_(start.size() - 1) {}

void WisdomHolman::correct(const Gravity& gravity, Jacobi& jacobi, double sense) const {
    if (duration_ == 0 || (gravity.sources() == 1 && gravity.is_plain()))
        return;  // There are no kicks.
    Workings workings(chain_.rows.size());
    double drifted = 0;  // In steps, as is the next.
    double kick = 0;
    const auto drift_to = [&](double offset) {
        kick_and_follow_conics(chain_.mu, jacobi.orbits, workings.kicks, kick * duration_,
                               (offset - drifted) * duration_, jacobi.orbits);
        drifted = offset;
    };
    const auto kick_at = [&](double offset, double weight) {
        drift_to(offset);
        chain_.find_kicks(jacobi.orbits, duration_, workings);
        kick = weight;
    };
    // The way back does the same in reverse, so that it is the exact inverse.
    for (std::size_t n = 0; n < corrector_weights.size(); ++n) {
        const std::size_t i = sense > 0 ? n : corrector_weights.size() - 1 - n;
        const double offset = sense * static_cast<double>(i + 1) / 2;
        kick_at(offset, -corrector_weights[i]);
        kick_at(-offset, corrector_weights[i]);
    }
    drift_to(0);
}

void WisdomHolman::advance(const Gravity& gravity, Step& step) {
    const double h = step.duration;
    if (true_before_ || true_after_) true_before_ = std::exchange(true_after_, std::nullopt);
    kept_center_.reset();
    if (h != duration_) {
        correct(gravity, after_, 1);
        duration_ = h;
        correct(gravity, after_, -1);
        chain_.find_kicks(after_.orbits, h, workings_);
        true_before_.reset();
    }
    before_.orbits.swap(after_.orbits);
    before_.barycenter = after_.barycenter;
    outlasts_a_fall_ = chain_.step(before_, h, after_, workings_, step.after);
}

const WisdomHolman::Truth& WisdomHolman::truth(const Gravity& gravity, const Jacobi& jacobi,
                                               std::optional<Truth>& kept) const {
    if (!kept) {
        Jacobi corrected = jacobi;
        correct(gravity, corrected, 1);
        const std::size_t orbits = chain_.rows.size();
        kept = {Motion(orbits + 1), Vec3Rows(orbits + 1)};
        Workings workings(orbits);
        chain_.to_inertial(corrected, workings, kept->motion);
        find_accelerations(gravity, kept->motion.position, kept->motion.velocity,
                           kept->acceleration);
    }
    return *kept;
}

State WisdomHolman::state_at(const Gravity& gravity, const Step& step, std::size_t row,
                             double time) const {
    if (duration_ == 0) return step.after[row];
    if (time == step.end) return truth(gravity, after_, true_after_).motion[row];
    const Truth& before = truth(gravity, before_, true_before_);
    if (time == step.start) return before.motion[row];
    const Truth& after = truth(gravity, after_, true_after_);

    // Around the center a body follows its conic, plus a quintic for what the others did to it.
    const double share = step.share(time);
    const auto around_center = [&](std::size_t body) {
        const double gm =
            gravity.gm[chain_.center] +
            (body < gravity.sources() ? gravity.gm[body] * gravity.mobility[chain_.center] : 0);
        const auto beyond_kepler = [&](const Truth& at, const Vec3& on_conic) {
            const double squared = length_squared(on_conic);
            return at.acceleration[body] - at.acceleration[chain_.center] +
                   on_conic * (gm / (squared * std::sqrt(squared)));
        };
        const State start = before.motion[body] - before.motion[chain_.center];
        const State end = propagate(start, gm, duration_);
        return propagate(start, gm, share * duration_) +
               hermite({}, after.motion[body] - after.motion[chain_.center] - end,
                       beyond_kepler(before, start.position), beyond_kepler(after, end.position),
                       duration_, share);
    };
    // The center is wherever that leaves the center of mass on its straight line.
    State center{before_.barycenter.position + before_.barycenter.velocity * (share * duration_),
                 before_.barycenter.velocity};
    if (kept_center_ && kept_center_->first == time) {
        center = kept_center_->second;
    } else if (gravity.mobility[chain_.center] > 0) {
        const std::size_t sources = chain_.others.sources();
        for (std::size_t orbit = 0; orbit < sources; ++orbit)
            center = center - around_center(chain_.rows[orbit]) *
                                  (chain_.weight[orbit] / chain_.mu[sources - 1]);
        kept_center_ = {time, center};
    }
    return row == chain_.center ? center : center + around_center(row);
}

void WisdomHolman::visit(const Gravity& gravity, StateVisitor& visitor) {
    visitor.numbers(distances_);
    visitor.number(duration_);
    for (Jacobi* jacobi : {&before_, &after_}) {
        visitor.motion(jacobi->orbits.motion);
        jacobi->orbits.measure();
        visitor.numbers({&jacobi->barycenter.position.x, 3});
        visitor.numbers({&jacobi->barycenter.velocity.x, 3});
    }
    visitor.rows(workings_.kicks);
    // The visitor may have dropped rows.
    const std::size_t orbits = workings_.kicks.size();
    workings_.relative = Motion(orbits);
    workings_.pulls = Vec3Rows(orbits);
    chain_ = JacobiChain(gravity, distances_, orbits + 1);
    outlasts_a_fall_ = true;
    true_before_.reset();
    true_after_.reset();
    kept_center_.reset();
}

}  // namespace nebula
