#include "gravity/wisdom_holman.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/parallel.h"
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
      before_(start.size()),
      after_(start.size()),
      kicks_(start.size()) {
    for (std::size_t row = 0; row < gravity.sources(); ++row) {
        distances_.push_back(length(start.position[row] - start.position[center_]));
    }
    chain_bodies(gravity);
    to_jacobi(start.position, after_.position);
    to_jacobi(start.velocity, after_.velocity);
}

void WisdomHolman::chain_bodies(const Gravity& gravity) {
    chain_.clear();
    for (std::size_t row = 0; row < gravity.sources(); ++row) {
        if (row != center_) chain_.push_back({row});
    }
    std::ranges::stable_sort(chain_, {}, [&](const Link& link) { return distances_[link.row]; });
    double inside = gravity.gm[center_];
    mu_.assign(gravity.sources(), inside);
    for (Link& link : chain_) {
        const double own = gravity.gm[link.row] * gravity.mobility[center_];
        inside += own;
        mu_[link.row] = inside;
        link.weight = own / inside;
    }
}

void WisdomHolman::to_jacobi(const Vec3Rows& inertial, Vec3Rows& jacobi) const {
    Vec3 inside = inertial[center_];
    for (std::size_t row = mu_.size(); row < inertial.size(); ++row)
        jacobi.set(row, inertial[row] - inside);
    for (const Link& link : chain_) {
        const Vec3 relative = inertial[link.row] - inside;
        jacobi.set(link.row, relative);
        inside += relative * link.weight;
    }
    jacobi.set(center_, inside);
}

void WisdomHolman::to_inertial(const Vec3Rows& jacobi, Vec3Rows& inertial) const {
    Vec3 inside = jacobi[center_];
    for (const Link& link : std::views::reverse(chain_)) {
        inside -= jacobi[link.row] * link.weight;
        inertial.set(link.row, jacobi[link.row] + inside);
    }
    inertial.set(center_, inside);
    for (std::size_t row = mu_.size(); row < jacobi.size(); ++row)
        inertial.set(row, jacobi[row] + inside);
}

void WisdomHolman::drift(Motion& jacobi, double time) const {
    parallel_for(jacobi.size(), 512, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            jacobi.set(row, propagate(jacobi[row], row == center_ ? 0 : mu(row), time));
        }
    });
}

double WisdomHolman::find_kicks(const Gravity& gravity, const Motion& jacobi, Motion& inertial,
                                Vec3Rows& kicks) const {
    to_inertial(jacobi.position, inertial.position);
    if (gravity.relativity) to_inertial(jacobi.velocity, inertial.velocity);
    find_accelerations(gravity, inertial.position, inertial.velocity, kicks);
    to_jacobi(kicks, kicks);
    kicks.set(center_, Vec3(0));
    double strongest = 0;
    for (std::size_t row = 0; row < jacobi.size(); ++row) {
        const double squared = length_squared(jacobi.position[row]);
        if (row == center_ || squared == 0) continue;
        // The drift has already done the Kepler part.
        const double pull = mu(row) / (squared * std::sqrt(squared));
        kicks.set(row, kicks[row] + jacobi.position[row] * pull);
        strongest = std::max(strongest, pull);
    }
    return strongest;
}

void WisdomHolman::correct(const Gravity& gravity, Motion& jacobi, double sense) const {
    if (duration_ == 0 || (chain_.empty() && !gravity.relativity)) return;  // There are no kicks.
    Motion inertial(jacobi.size());
    Vec3Rows kicks(jacobi.size());
    double drifted = 0;  // In steps.
    const auto kick_at = [&](double offset, double weight) {
        drift(jacobi, (offset - drifted) * duration_);
        drifted = offset;
        find_kicks(gravity, jacobi, inertial, kicks);
        add_scaled(jacobi.velocity, kicks, weight * duration_, jacobi.velocity);
    };
    // The way back does the same in reverse, so that it is the exact inverse.
    for (std::size_t n = 0; n < corrector_weights.size(); ++n) {
        const std::size_t i = sense > 0 ? n : corrector_weights.size() - 1 - n;
        const double offset = sense * static_cast<double>(i + 1) / 2;
        kick_at(offset, -corrector_weights[i]);
        kick_at(-offset, corrector_weights[i]);
    }
    drift(jacobi, -drifted * duration_);
}

void WisdomHolman::advance(const Gravity& gravity, Step& step) {
    const double h = step.duration;
    true_before_ = std::exchange(true_after_, std::nullopt);
    kept_center_.reset();
    if (h != duration_) {
        correct(gravity, after_, 1);
        duration_ = h;
        correct(gravity, after_, -1);
        find_kicks(gravity, after_, step.after, kicks_);
        true_before_.reset();
    }
    before_ = after_;
    add_scaled(after_.velocity, kicks_, h / 2, after_.velocity);
    drift(after_, h);
    outlasts_a_fall_ = find_kicks(gravity, after_, step.after, kicks_) * h * h > 1;
    add_scaled(after_.velocity, kicks_, h / 2, after_.velocity);
    to_inertial(after_.velocity, step.after.velocity);
}

const WisdomHolman::Truth& WisdomHolman::truth(const Gravity& gravity, const Motion& jacobi,
                                               std::optional<Truth>& kept) const {
    if (!kept) {
        Motion corrected = jacobi;
        correct(gravity, corrected, 1);
        kept = {Motion(jacobi.size()), Vec3Rows(jacobi.size())};
        to_inertial(corrected.position, kept->motion.position);
        to_inertial(corrected.velocity, kept->motion.velocity);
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
    State center{before_.position[center_] + before_.velocity[center_] * (share * duration_),
                 before_.velocity[center_]};
    if (kept_center_ && kept_center_->first == time) {
        center = kept_center_->second;
    } else if (gravity.mobility[center_] > 0) {
        for (const Link& link : chain_) {
            center =
                center - around_center(link.row) * (gravity.gm[link.row] / mu_[chain_.back().row]);
        }
        kept_center_ = {time, center};
    }
    return row == center_ ? center : center + around_center(row);
}

void WisdomHolman::visit(const Gravity& gravity, StateVisitor& visitor) {
    visitor.numbers(distances_);
    chain_bodies(gravity);
    visitor.number(duration_);
    visitor.motion(before_);
    visitor.motion(after_);
    visitor.rows(kicks_);
    outlasts_a_fall_ = true;
    true_before_.reset();
    true_after_.reset();
    kept_center_.reset();
}

}  // namespace nebula
