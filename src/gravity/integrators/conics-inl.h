// Kepler motion for blocks of rows. Highway includes this once for every target.
#if defined(NEBULA_GRAVITY_CONICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_GRAVITY_CONICS_INL_H
#undef NEBULA_GRAVITY_CONICS_INL_H
#else
#define NEBULA_GRAVITY_CONICS_INL_H
#endif

#include <array>

#include "gravity/integrators/kepler_rows.h"
#include "gravity/lanes-inl.h"
#include "orbit/kepler.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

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

template <class Tag>
HWY_INLINE void measure_block(const Vectors<Tag>& position, std::size_t row, Orbits& orbits) {
    const auto distance = hn::Sqrt(position.dot(position));
    hn::StoreU(distance, Tag(), &orbits.distance[row]);
    hn::StoreU(hn::IfThenZeroElse(distance == splat<Tag>(0), splat<Tag>(1) / distance), Tag(),
               &orbits.over_distance[row]);
}

/// The lanes that the quick way does not get exactly go to propagate().
template <class Tag>
HWY_NOINLINE void mend_block(const double* mus, const std::array<double, 7 * lanes<Tag>>& starts,
                             double time, std::size_t row, Motion& to) {
    for (std::size_t lane = 0; lane < lanes<Tag>; ++lane) {
        const auto part = [&](std::size_t n) { return starts[n * lanes<Tag> + lane]; };
        if (part(6) != 0) continue;
        to.set(row + lane, propagate({{part(0), part(1), part(2)}, {part(3), part(4), part(5)}},
                                     mus[row + lane], time));
    }
}

/// As propagate(), but with no loop: a guess, one evaluation, and a short way on from there. The
/// rows for which that is not exact go to propagate() itself.
HWY_INLINE void follow_conics(const double* mus, const Orbits& from, const Vec3Rows& kick_rows,
                              double kick_time, double time, const Rows& rows, Orbits& to) {
    const Input old_position(from.motion.position, rows);
    const Input old_velocity(from.motion.velocity, rows);
    const Input kicks(kick_rows, rows);
    const Output position(to.motion.position, rows);
    const Output velocity(to.motion.velocity, rows);
    for_blocks<Broad>(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
        using Doubles = hn::Vec<Tag>;
        const Doubles mu = hn::LoadU(tag, mus + row);
        const Vectors p = old_position.load(tag, row);
        const Vectors v =
            old_velocity.load(tag, row) + kicks.load(tag, row) * splat<Tag>(kick_time);
        const auto straight = mu == splat<Tag>(0);
        const Doubles r =
            hn::IfThenElse(straight, splat<Tag>(1), hn::LoadU(tag, &from.distance[row]));
        const Doubles over_r =
            hn::IfThenElse(straight, splat<Tag>(1), hn::LoadU(tag, &from.over_distance[row]));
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

        const auto exact = hn::And(hn::And(hn::Abs(z) <= splat<Tag>(0.6), r != splat<Tag>(0)),
                                   near.error(rest) <= splat<Tag>(3e-17) * hn::Abs(s));
        position.store(row, new_p);
        velocity.store(row, new_v);
        if (hn::AllTrue(tag, exact)) return measure_block(new_p, row, to);
        std::array<double, 7 * lanes<Tag>> memory;
        const Output starts(memory, {.stride = lanes<Tag>});
        starts.store(0, p);
        starts.store(3 * lanes<Tag>, v);
        hn::StoreU(hn::IfThenElseZero(exact, splat<Tag>(1)), tag, &memory[6 * lanes<Tag>]);
        mend_block<Tag>(mus, memory, time, row, to.motion);
        measure_block(position.load(tag, row), row, to);
    });
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
