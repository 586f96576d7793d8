#include "gravity/kepler_rows.h"

#include <array>

#include "core/parallel.h"
#include "orbit/kepler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/kepler_rows.cpp"
#include <hwy/foreach_target.h>

#include "gravity/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

/// Kepler's equation near a point of the orbit: time / r = s + a s^2 + b s^3 - (a beta / 12) s^4.
template <class Tag>
struct LocalSeries {
    using Doubles = hn::Vec<Tag>;

    Doubles a;
    Doubles b;
    Doubles beta;

    /// By reversing the series; `x` is time / r.
    HWY_INLINE Doubles solve(Doubles x) const {
        const Doubles third = splat<Tag>(2) * (a * a) - b;
        const Doubles fourth = a * (splat<Tag>(5) * (b - a * a) + beta * splat<Tag>(1.0 / 12));
        return (x - a * (x * x)) + (third + fourth * x) * (x * x * x);
    }

    /// About the most that solve() leaves out.
    HWY_INLINE Doubles error(Doubles s) const {
        const Doubles small = (splat<Tag>(4) * (a * a) + splat<Tag>(2) * hn::Abs(b) +
                               splat<Tag>(0.125) * hn::Abs(beta)) *
                              (s * s);
        return small * small * hn::Abs(s);
    }
};

/// Stumpff's function, to the last bit for |z| up to 0.6.
template <int Order, class Tag>
HWY_INLINE hn::Vec<Tag> stumpff(hn::Vec<Tag> z) {
    using Doubles = hn::Vec<Tag>;
    constexpr std::array<double, 8> terms = [] {
        std::array<double, 8> made{Order == 2 ? 0.5 : 1.0 / 6};
        for (std::size_t k = 1; k < made.size(); ++k)
            made[k] = -made[k - 1] / static_cast<double>((Order + 2 * k - 1) * (Order + 2 * k));
        return made;
    }();
    const Doubles z2 = z * z;
    const Doubles low =
        (splat<Tag>(terms[1]) * z + (splat<Tag>(terms[2]) + splat<Tag>(terms[3]) * z) * z2);
    const Doubles high = (splat<Tag>(terms[4]) + splat<Tag>(terms[5]) * z) +
                         (splat<Tag>(terms[6]) + splat<Tag>(terms[7]) * z) * z2;
    return splat<Tag>(terms[0]) + (low + high * (z2 * z2));
}

}  // namespace

/// As propagate(), but with no loop: a guess, one evaluation, and a short way on from there. The
/// rows for which that is not exact go to propagate() itself.
void conics_kernel(const double* mus, const Motion& from, const Vec3Rows& kick_rows,
                   double kick_time, double time, std::size_t begin, std::size_t end, Motion& to) {
    const Rows rows{begin, end, kick_rows.stride()};
    const Input old_position(from.position, rows);
    const Input old_velocity(from.velocity, rows);
    const Input kicks(kick_rows, rows);
    const Output position(to.position, rows);
    const Output velocity(to.velocity, rows);
    for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) HWY_ATTR {
        using Doubles = hn::Vec<Tag>;
        const Doubles mu = hn::LoadU(tag, mus + row);
        const Vectors p = old_position.load(tag, row);
        const Vectors v =
            old_velocity.load(tag, row) + kicks.load(tag, row) * splat<Tag>(kick_time);
        const auto straight = mu == splat<Tag>(0);
        const Doubles r = hn::IfThenElse(straight, splat<Tag>(1), hn::Sqrt(p.dot(p)));
        const Doubles over_r = splat<Tag>(1) / r;
        const Doubles eta = hn::IfThenZeroElse(straight, p.dot(v));
        const Doubles beta = hn::IfThenZeroElse(straight, (mu + mu) * over_r - v.dot(v));
        const Doubles zeta = mu - beta * r;
        const Doubles s = LocalSeries<Tag>{eta * splat<Tag>(0.5) * over_r,
                                           zeta * splat<Tag>(1.0 / 6) * over_r, beta}
                              .solve(splat<Tag>(time) * over_r);

        const Doubles z = beta * (s * s);
        const Doubles g2 = s * s * stumpff<2, Tag>(z);
        const Doubles g3 = s * s * s * stumpff<3, Tag>(z);
        const Doubles g1 = s - beta * g3;
        const Doubles g0 = splat<Tag>(1) - beta * g2;
        const Doubles over_near = splat<Tag>(1) / (r + (eta * g1 + zeta * g2));
        const LocalSeries<Tag> near{(eta * g0 + zeta * g1) * splat<Tag>(0.5) * over_near,
                                    (zeta * g0 - beta * eta * g1) * splat<Tag>(1.0 / 6) * over_near,
                                    beta};
        const Doubles rest =
            near.solve(((splat<Tag>(time) - r * s) - (eta * g2 + zeta * g3)) * over_near);

        const Doubles rest_z = beta * (rest * rest);
        const Doubles rest1 = rest - rest * splat<Tag>(1.0 / 6) * rest_z;
        const Doubles rest2 = rest * rest * (splat<Tag>(0.5) - rest_z * splat<Tag>(1.0 / 24));
        const Doubles end1 = g1 + (g0 * rest1 - beta * g1 * rest2);
        const Doubles end2 = g2 + (g1 * rest1 + g0 * rest2);
        const Doubles pull = hn::Neg(mu) / (r + (eta * end1 + zeta * end2));
        const Vectors new_p = p + (p * (hn::Neg(mu) * over_r * end2) + v * (r * end1 + eta * end2));
        const Vectors new_v = v + (p * (over_r * end1 * pull) + v * (end2 * pull));

        const auto exact = hn::And(hn::Abs(z) <= splat<Tag>(0.6),
                                   near.error(rest) <= splat<Tag>(3e-17) * hn::Abs(s));
        if (hn::AllTrue(tag, exact)) {
            position.store(row, new_p);
            velocity.store(row, new_v);
            return;
        }
        std::array<double, lanes<Tag>> is_exact{};
        std::array<State, lanes<Tag>> starts{};
        hn::StoreU(hn::IfThenElseZero(exact, splat<Tag>(1)), tag, is_exact.data());
        position.store(row, p);
        velocity.store(row, v);
        for (std::size_t lane = 0; lane < lanes<Tag>; ++lane) starts[lane] = to[row + lane];
        position.store(row, new_p);
        velocity.store(row, new_v);
        for (std::size_t lane = 0; lane < lanes<Tag>; ++lane) {
            if (is_exact[lane] == 0)
                to.set(row + lane, propagate(starts[lane], mus[row + lane], time));
        }
    });
}

bool central_pulls_kernel(const double* mus, double strong, const Vec3Rows& positions,
                          Vec3Rows& accelerations) {
    const Rows rows{0, positions.stride(), positions.stride()};
    const Input position(positions, rows);
    const Output acceleration(accelerations, rows);
    bool any_strong = false;
    for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) HWY_ATTR {
        const Vectors p = position.load(tag, row);
        const auto mu = hn::LoadU(tag, mus + row);
        const auto squared = p.dot(p);
        const auto none = hn::Or(mu == hn::Zero(tag), squared == hn::Zero(tag));
        const auto pull = hn::IfThenZeroElse(none, mu / (squared * hn::Sqrt(squared)));
        acceleration.store(row, acceleration.load(tag, row) + p * pull);
        any_strong = any_strong || !hn::AllFalse(tag, pull > splat<Tag>(strong));
    });
    return any_strong;
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(conics_kernel);
HWY_EXPORT(central_pulls_kernel);

void kick_and_follow_conics(std::span<const double> mu, const Motion& from, const Vec3Rows& kicks,
                            double kick_time, double time, Motion& to) {
    parallel_for(mu.size(), 1024, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(conics_kernel)(mu.data(), from, kicks, kick_time, time, begin, end,
                                            to);
    });
}

bool remove_central_pulls(std::span<const double> mu, double strong, const Vec3Rows& position,
                          Vec3Rows& acceleration) {
    return HWY_DYNAMIC_DISPATCH(central_pulls_kernel)(mu.data(), strong, position, acceleration);
}

}  // namespace nebula
#endif
