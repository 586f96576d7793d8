#include "gravity/ensemble/lane_state.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/ensemble/lane_steps.cpp"
#include <hwy/foreach_target.h>

#include "gravity/forces/pulls-inl.h"
#include "gravity/integrators/conics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

constexpr std::size_t copies = Lockstep::width;

using Doubles = hn::Vec<Wide>;
using Points = Vectors<Wide>;
using Moment = LaneState::Moment;

HWY_INLINE Input reading(const Vec3Rows& rows) {
    return {rows, {.stride = rows.stride()}};
}
HWY_INLINE Output writing(Vec3Rows& rows) {
    return {rows, {.stride = rows.stride()}};
}
HWY_INLINE Doubles number(const Column& column, std::size_t at) {
    return hn::LoadU(Wide(), column.data() + at);
}

HWY_INLINE void doubt_unless(hn::Mask<Wide> is_sure, std::size_t lane, LaneState& state) {
    double* const doubts = &state.doubts[lane];
    hn::StoreU(hn::IfThenElse(is_sure, hn::LoadU(Wide(), doubts), splat<Wide>(1)), Wide(), doubts);
}

/// As find_pulls(). Each row gets its terms in the order of the sources, though each pair's
/// distance is found once for both.
HWY_INLINE void pull_in_lanes(LaneState& state, const Vec3Rows& positions, Vec3Rows& pulls) {
    const Broad tag;
    const Input position = reading(positions);
    const Output pull = writing(pulls);
    const std::size_t rows = state.bodies * copies;
    const std::size_t sources = state.sources * copies;
    const double* const gm = state.gm.data();
    for (std::size_t lane = 0; lane < copies; lane += lanes<Broad>) {
        double* guess = state.scratch.data();
        for (std::size_t source = lane; source < sources; source += copies) {
            const Vectors there = position.load(tag, source);
            for (std::size_t row = source + copies; row < rows; row += copies, guess += copies) {
                const Vectors offset = there - position.load(tag, row);
                hn::StoreU(guess_inverse(tag, offset.dot(offset), one_lane_off.data()), tag, guess);
            }
        }
        for (std::size_t row = lane; row < rows; row += copies)
            pull.store(row, splat<Broad>(Vec3(0)));
        guess = state.scratch.data();
        for (std::size_t source = lane; source < sources; source += copies) {
            const Vectors there = position.load(tag, source);
            const auto own_gm = hn::LoadU(tag, gm + source);
            Vectors own = pull.load(tag, source);
            for (std::size_t row = source + copies; row < rows; row += copies, guess += copies) {
                const Vectors offset = there - position.load(tag, row);
                const auto squared = offset.dot(offset);
                const auto inverse = hn::LoadU(tag, guess);
                // A massless row takes away 0, which changes no bit.
                own = own - offset * pull_of<Broad>(hn::LoadU(tag, gm + row), squared, inverse);
                pull.store(row,
                           pull.load(tag, row) + offset * pull_of<Broad>(own_gm, squared, inverse));
            }
            pull.store(source, own);
        }
    }
    for (std::size_t lane = 0; lane < copies; lane += lanes<Wide>) {
        Doubles pulled = splat<Wide>(0);
        Doubles spread = splat<Wide>(0);
        for (std::size_t row = lane; row < rows; row += copies) {
            const Points sum = pull.load(Wide(), row);
            const Points here = position.load(Wide(), row);
            pulled = pulled + hn::Abs(sum.x + sum.y + sum.z);
            spread = spread + here.dot(here);
            pull.store(row, sum.only_if(number(state.mobility, row) != splat<Wide>(0)));
        }
        doubt_unless(hn::And(pulled < splat<Wide>(HUGE_VAL), spread < splat<Wide>(farthest / 8)),
                     lane, state);
    }
}

/// Never less than how far a cubic with these ends gets from its last one.
HWY_INLINE Doubles reach_of(const Points& chord, const Points& first_velocity,
                            const Points& last_velocity, double duration) {
    const auto size = [](const Points& v)
                          NEBULA_INLINED { return hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z); };
    const Doubles longest = hn::Max(hn::Abs(chord.x), hn::Max(hn::Abs(chord.y), hn::Abs(chord.z)));
    return (size(chord) + longest + size(first_velocity * duration - chord) +
            size(last_velocity * duration - chord)) *
           splat<Wide>(0.501);
}

/// Doubts the lanes in which two of so many bodies may have touched. With a center, that comes
/// after them.
HWY_INLINE void watch_for_contacts(LaneState& state, const Motion& before, const Motion& after,
                                   bool has_center) {
    const Wide tag;
    const Input old_position = reading(before.position);
    const Input old_velocity = reading(before.velocity);
    const Input position = reading(after.position);
    const Input velocity = reading(after.velocity);
    const std::size_t rows = state.bodies * copies;
    double* const bounds = state.scratch.data();
    for (std::size_t at = 0; at < after.size(); at += lanes<Wide>) {
        const Doubles reach =
            reach_of(position.load(tag, at) - old_position.load(tag, at),
                     old_velocity.load(tag, at), velocity.load(tag, at), state.duration);
        hn::StoreU(number(state.radii, at) + reach, tag, bounds + at);
    }
    const auto watch = [&](std::size_t source, std::size_t first) NEBULA_INLINED {
        const Points there = position.load(tag, source);
        const Doubles own = hn::LoadU(tag, bounds + source);
        for (std::size_t row = first; row < rows; row += copies) {
            const auto from = [&](const Input& values) NEBULA_INLINED {
                return values.load(tag, source) - values.load(tag, row);
            };
            const Points offset = there - position.load(tag, row);
            const Doubles squared = offset.dot(offset);
            const Doubles far = own + hn::LoadU(tag, bounds + row);
            if (HWY_LIKELY(hn::AllTrue(tag, squared > far * far))) continue;
            // A planet and its moon travel far, but together.
            const Doubles near = number(state.radii, source) + number(state.radii, row) +
                                 reach_of(offset - from(old_position), from(old_velocity),
                                          from(velocity), state.duration);
            doubt_unless(hn::Or(squared > far * far, squared > near * near), row % copies, state);
        }
    };
    for (std::size_t source = 0; source < state.sources * copies; source += lanes<Wide>)
        watch(source, source + copies);
    for (std::size_t lane = 0; has_center && lane < copies; lane += lanes<Wide>)
        watch(rows + lane, lane);
}

/// `sum` may be `base`.
HWY_INLINE void add_in_lanes(const Vec3Rows& base, const Vec3Rows& rate, double factor,
                             Vec3Rows& sum) {
    const Wide tag;
    const double* const from = base.data();
    const double* const by = rate.data();
    double* const to = sum.data();
    const std::size_t count = 3 * base.stride();
    for (std::size_t at = 0; at < count; at += lanes<Wide>)
        hn::StoreU(hn::LoadU(tag, from + at) + hn::LoadU(tag, by + at) * splat<Wide>(factor), tag,
                   to + at);
}

/// With no weight it is 0, even for a row that has overflowed.
HWY_INLINE Points weighed(const Points& values, Doubles weight) {
    return (values * weight).only_if(weight != splat<Wide>(0));
}

/// As the JacobiChain's own.
HWY_INLINE void from_center_in_lanes(const LaneState& state, const Vec3Rows& orbits,
                                     Vec3Rows& relatives) {
    const Input orbit = reading(orbits);
    const Output relative = writing(relatives);
    const std::size_t rows = state.bodies * copies;
    const std::size_t sources = state.sources * copies;
    for (std::size_t lane = 0; lane < copies; lane += lanes<Wide>) {
        Points barycenter = splat<Wide>(Vec3(0));
        for (std::size_t row = lane; row < rows; row += copies) {
            const Points own = orbit.load(Wide(), row);
            const Points shift = weighed(own, number(state.share, row));
            barycenter = barycenter + shift;
            relative.store(row, row < sources ? own + (barycenter - shift) : own);
        }
    }
}

/// Likewise. A step that outlasts a fall is doubted, since its ends would not show a contact.
HWY_INLINE void kicks_in_lanes(LaneState& state, Moment& next) {
    const Wide tag;
    const Input position = reading(next.orbits.motion.position);
    const Input relative = reading(next.relative.position);
    const Input pulls = reading(state.pulls);
    const Output kicks = writing(next.kicks);
    const std::size_t rows = state.bodies * copies;
    const std::size_t sources = state.sources * copies;
    for (std::size_t lane = 0; lane < copies; lane += lanes<Wide>) {
        const Doubles central_gm = number(state.central_gm, lane);
        Points outside = splat<Wide>(Vec3(0));
        Doubles quickest = splat<Wide>(0);
        for (std::size_t row = rows + lane; row >= copies;) {
            row -= copies;
            const Points place = relative.load(tag, row);
            const Doubles squared = place.dot(place);
            const Doubles central = hn::IfThenZeroElse(squared == splat<Wide>(0),
                                                       central_gm / (squared * hn::Sqrt(squared)));
            const Points acceleration = pulls.load(tag, row) - place * central;
            const Doubles over = number(next.orbits.over_distance, row);
            const Doubles kepler = number(state.mu, row) * over * (over * over);
            quickest = hn::Max(quickest, kepler);
            const Points kick = acceleration + position.load(tag, row) * kepler;
            outside = outside + weighed(acceleration, number(state.weight, row));
            kicks.store(row,
                        row < sources ? kick + outside * number(state.over_inside, row) : kick);
        }
        for (std::size_t row = sources + lane; row < rows; row += copies)
            kicks.store(row, kicks.load(tag, row) + outside * number(state.over_inside, row));
        if (state.collides)
            doubt_unless(quickest * splat<Wide>(state.duration * state.duration) <= splat<Wide>(1),
                         lane, state);
    }
}

/// Calls take_step(now, next), with the two moments by turns.
template <class TakeStep>
HWY_INLINE std::size_t steps_until_doubted(LaneState& state, std::size_t steps,
                                           const TakeStep& take_step) {
    std::size_t taken = 0;
    for (; taken < steps; ++taken) {
        state.doubts.fill(0);
        take_step(state.moments[taken % 2], state.moments[1 - taken % 2]);
        bool is_sure = true;
        for (std::size_t lane = 0; lane < copies; lane += lanes<Wide>)
            is_sure &= hn::AllTrue(Wide(), hn::LoadU(Wide(), &state.doubts[lane]) *
                                                   hn::LoadU(Wide(), &state.wanted[lane]) ==
                                               splat<Wide>(0));
        if (!is_sure) break;
    }
    if (taken % 2 == 1) std::swap(state.moments[0], state.moments[1]);
    return taken;
}

}  // namespace

std::size_t leapfrog_lanes_kernel(LaneState& state, std::size_t steps) {
    return steps_until_doubted(state, steps, [&](const Moment& now, Moment& next) NEBULA_INLINED {
        const Motion& before = now.orbits.motion;
        Motion& after = next.orbits.motion;
        add_in_lanes(before.velocity, now.kicks, state.duration / 2, after.velocity);
        add_in_lanes(before.position, after.velocity, state.duration, after.position);
        pull_in_lanes(state, after.position, next.kicks);
        add_in_lanes(after.velocity, next.kicks, state.duration / 2, after.velocity);
        if (state.collides) watch_for_contacts(state, before, after, false);
    });
}

std::size_t wisdom_holman_lanes_kernel(LaneState& state, std::size_t steps) {
    return steps_until_doubted(state, steps, [&](const Moment& now, Moment& next) NEBULA_INLINED {
        const std::size_t rows = state.bodies * copies;
        Motion& orbits = next.orbits.motion;
        add_in_lanes(now.traveled, state.drift, state.duration, next.traveled);
        follow_conics(state.mu.data(), now.orbits, now.kicks, state.duration / 2, state.duration,
                      {0, rows, rows}, next.orbits);
        from_center_in_lanes(state, orbits.position, next.relative.position);
        pull_in_lanes(state, next.relative.position, state.pulls);
        kicks_in_lanes(state, next);
        add_in_lanes(orbits.velocity, next.kicks, state.duration / 2, orbits.velocity);
        if (!state.collides) return;
        from_center_in_lanes(state, orbits.velocity, next.relative.velocity);
        watch_for_contacts(state, now.relative, next.relative, true);
    });
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(leapfrog_lanes_kernel);
HWY_EXPORT(wisdom_holman_lanes_kernel);

std::size_t leapfrog_in_lanes(LaneState& state, std::size_t steps) {
    return HWY_DYNAMIC_DISPATCH(leapfrog_lanes_kernel)(state, steps);
}

std::size_t wisdom_holman_in_lanes(LaneState& state, std::size_t steps) {
    return HWY_DYNAMIC_DISPATCH(wisdom_holman_lanes_kernel)(state, steps);
}

}  // namespace nebula
#endif
