#include "gravity/wisdom_holman.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "gravity/kepler_rows.h"
#include "orbit/kepler.h"

namespace nebula {
namespace {

/// With x the step times the Kepler flow's Lie derivative, kick-drift-kick follows the kicks times
/// (x/2) coth(x/2), not the kicks. These b solve sum 2 b_i sinh(i x / 2) = ((x/2) coth(x/2) - 1) /
/// x through x^7, which removes every error that is linear in the masses up to the step's ninth
/// power.
constexpr std::array corrector_weights{9173.0 / 56700, -12317.0 / 226800, 73.0 / 6300,
                                       -521.0 / 453600};

}  // namespace

WisdomHolman::WisdomHolman(const Gravity& gravity, const Motion& start)
    : center_(static_cast<std::size_t>(std::ranges::max_element(gravity.gm) - gravity.gm.begin())),
      before_{Motion(start.size() - 1)},
      after_(before_),
      kicks_(start.size() - 1),
      acceleration_(start.size()) {
    for (std::size_t row = 0; row < gravity.sources(); ++row) {
        distances_.push_back(length(start.position[row] - start.position[center_]));
    }
    chain_bodies(gravity);
    after_.barycenter = {to_jacobi(start.position, after_.orbits.position),
                         to_jacobi(start.velocity, after_.orbits.velocity)};
}

void WisdomHolman::chain_bodies(const Gravity& gravity) {
    chain_.clear();
    for (std::size_t row = 0; row < gravity.sources(); ++row) {
        if (row != center_) chain_.push_back({row, orbit_of(row)});
    }
    std::ranges::stable_sort(chain_, {}, [&](const Link& link) { return distances_[link.row]; });
    double inside = gravity.gm[center_];
    mu_.assign(kicks_.stride(), 0);
    std::fill_n(mu_.begin(), kicks_.size(), inside);
    for (Link& link : chain_) {
        const double own = gravity.gm[link.row] * gravity.mobility[center_];
        inside += own;
        mu_[link.orbit] = inside;
        link = {link.row, link.orbit, own, 1 / inside, own * (1 / inside)};
    }
}

Vec3 WisdomHolman::to_jacobi(const Vec3Rows& inertial, Vec3Rows& orbits) const {
    const Vec3 center = inertial[center_];
    for (std::size_t row = distances_.size(); row < inertial.size(); ++row)
        orbits.set(row - 1, inertial[row] - center);
    Vec3 shift(0);  // Of the barycenter so far.
    Vec3 moment(0);
    for (const Link& link : chain_) {
        const Vec3 own = inertial[link.row] - center;
        orbits.set(link.orbit, own - shift);
        moment += own * link.gm;
        shift = moment * link.over_total;
    }
    return center + shift;
}

void WisdomHolman::to_inertial(const Vec3Rows& orbits, Vec3 barycenter, Vec3Rows& inertial) const {
    Vec3& inside = barycenter;
    for (const Link& link : std::views::reverse(chain_)) {
        const Vec3 own = orbits[link.orbit];
        inside -= own * link.share;
        inertial.set(link.row, own + inside);
    }
    inertial.set(center_, inside);
    for (std::size_t row = distances_.size(); row < inertial.size(); ++row)
        inertial.set(row, orbits[row - 1] + inside);
}

bool WisdomHolman::find_kicks(const Gravity& gravity, const Jacobi& jacobi, Motion& inertial,
                              Vec3Rows& acceleration, Vec3Rows& kicks) const {
    to_inertial(jacobi.orbits.position, jacobi.barycenter.position, inertial.position);
    if (gravity.relativity)
        to_inertial(jacobi.orbits.velocity, jacobi.barycenter.velocity, inertial.velocity);
    find_accelerations(gravity, inertial.position, inertial.velocity, acceleration);
    to_jacobi(acceleration, kicks);
    return remove_central_pulls(mu_, 1 / (duration_ * duration_), jacobi.orbits.position, kicks);
}

void WisdomHolman::correct(const Gravity& gravity, Jacobi& jacobi, double sense) const {
    if (duration_ == 0 || (chain_.empty() && !gravity.relativity)) return;  // There are no kicks.
    Motion inertial(acceleration_.size());
    Vec3Rows acceleration(inertial.size());
    Vec3Rows kicks(kicks_.size());
    double drifted = 0;  // In steps, as is the next.
    double kick = 0;
    const auto drift_to = [&](double offset) {
        kick_and_follow_conics(mu_, jacobi.orbits, kicks, kick * duration_,
                               (offset - drifted) * duration_, jacobi.orbits);
        drifted = offset;
    };
    const auto kick_at = [&](double offset, double weight) {
        drift_to(offset);
        find_kicks(gravity, jacobi, inertial, acceleration, kicks);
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
        find_kicks(gravity, after_, step.after, acceleration_, kicks_);
        true_before_.reset();
    }
    before_.orbits.swap(after_.orbits);
    before_.barycenter = after_.barycenter;
    after_.barycenter.position += after_.barycenter.velocity * h;
    kick_and_follow_conics(mu_, before_.orbits, kicks_, h / 2, h, after_.orbits);
    outlasts_a_fall_ = find_kicks(gravity, after_, step.after, acceleration_, kicks_);
    add_scaled(after_.orbits.velocity, kicks_, h / 2, after_.orbits.velocity);
    to_inertial(after_.orbits.velocity, after_.barycenter.velocity, step.after.velocity);
}

const WisdomHolman::Truth& WisdomHolman::truth(const Gravity& gravity, const Jacobi& jacobi,
                                               std::optional<Truth>& kept) const {
    if (!kept) {
        Jacobi corrected = jacobi;
        correct(gravity, corrected, 1);
        kept = {Motion(acceleration_.size()), Vec3Rows(acceleration_.size())};
        to_inertial(corrected.orbits.position, corrected.barycenter.position,
                    kept->motion.position);
        to_inertial(corrected.orbits.velocity, corrected.barycenter.velocity,
                    kept->motion.velocity);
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
            gravity.gm[center_] +
            (body < gravity.sources() ? gravity.gm[body] * gravity.mobility[center_] : 0);
        const auto beyond_kepler = [&](const Truth& at, const Vec3& on_conic) {
            const double squared = length_squared(on_conic);
            return at.acceleration[body] - at.acceleration[center_] +
                   on_conic * (gm / (squared * std::sqrt(squared)));
        };
        const State start = before.motion[body] - before.motion[center_];
        const State end = propagate(start, gm, duration_);
        return propagate(start, gm, share * duration_) +
               hermite({}, after.motion[body] - after.motion[center_] - end,
                       beyond_kepler(before, start.position), beyond_kepler(after, end.position),
                       duration_, share);
    };
    // The center is wherever that leaves the center of mass on its straight line.
    State center{before_.barycenter.position + before_.barycenter.velocity * (share * duration_),
                 before_.barycenter.velocity};
    if (kept_center_ && kept_center_->first == time) {
        center = kept_center_->second;
    } else if (gravity.mobility[center_] > 0) {
        for (const Link& link : chain_) {
            center = center -
                     around_center(link.row) * (gravity.gm[link.row] / mu_[chain_.back().orbit]);
        }
        kept_center_ = {time, center};
    }
    return row == center_ ? center : center + around_center(row);
}

void WisdomHolman::visit(const Gravity& gravity, StateVisitor& visitor) {
    visitor.numbers(distances_);
    visitor.number(duration_);
    for (Jacobi* jacobi : {&before_, &after_}) {
        visitor.motion(jacobi->orbits);
        visitor.numbers({&jacobi->barycenter.position.x, 3});
        visitor.numbers({&jacobi->barycenter.velocity.x, 3});
    }
    visitor.rows(kicks_);
    acceleration_ = Vec3Rows(kicks_.size() + 1);
    chain_bodies(gravity);
    outlasts_a_fall_ = true;
    true_before_.reset();
    true_after_.reset();
    kept_center_.reset();
}

}  // namespace nebula
