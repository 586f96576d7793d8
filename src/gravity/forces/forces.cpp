#include "gravity/forces/forces.h"

#include <algorithm>

#include "core/work/parallel.h"
#include "gravity/forces/corrections.h"
#include "gravity/forces/mutual_pulls.h"
#include "gravity/tree/crowd_pulls.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces/forces.cpp"
#include <hwy/foreach_target.h>

#include "gravity/forces/pulls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

HWY_INLINE void kick_and_drift(const Vec3Rows& accelerations, double kick, const Rows& rows,
                               Step& step) {
    const Input old_position(step.before.position, rows);
    const Input old_velocity(step.before.velocity, rows);
    const Input acceleration(accelerations, rows);
    const Output position(step.after.position, rows);
    const Output velocity(step.after.velocity, rows);
    const double duration = step.duration;
    for_blocks(rows, [&](auto tag, std::size_t row) NEBULA_INLINED {
        const Vectors kicked = old_velocity.load(tag, row) + acceleration.load(tag, row) * kick;
        velocity.store(row, kicked);
        position.store(row, old_position.load(tag, row) + kicked * duration);
    });
}

HWY_INLINE void pull_and_kick(const Gravity& gravity, double kick, const Rows& rows, Motion& motion,
                              Vec3Rows& accelerations) {
    find_pulls(gravity, motion.position, rows, accelerations);
    apply_kick(accelerations, kick, rows, motion.velocity);
}

}  // namespace

void newton_kernel(const Gravity& gravity, const Vec3Rows& positions, std::size_t begin,
                   std::size_t end, Vec3Rows& accelerations) {
    for_rows({begin, end, positions.stride()}, [&](const Rows& rows) NEBULA_INLINED {
        find_pulls(gravity, positions, rows, accelerations);
    });
}

/// For a system that is one task.
void leap_kernel(const Gravity& gravity, Leap leap, Step& step, Vec3Rows& accelerations) {
    for_rows({0, accelerations.stride(), accelerations.stride()},
             [&](const Rows& rows) NEBULA_INLINED {
                 kick_and_drift(accelerations, leap.first_kick, rows, step);
                 pull_and_kick(gravity, leap.second_kick, rows, step.after, accelerations);
             });
}

void drift_sources_kernel(const Gravity& gravity, double kick, Step& step,
                          const Vec3Rows& accelerations) {
    kick_and_drift(accelerations, kick, {0, padded(gravity.sources()), accelerations.stride()},
                   step);
}

/// After the sources' drift. Each other row takes its whole step while it is in the cache.
void leap_rows_kernel(const Gravity& gravity, Leap leap, std::size_t begin, std::size_t end,
                      Step& step, Vec3Rows& accelerations) {
    const std::size_t stride = accelerations.stride();
    kick_and_drift(accelerations, leap.first_kick,
                   {std::max(begin, padded(gravity.sources())), end, stride}, step);
    pull_and_kick(gravity, leap.second_kick, {begin, end, stride}, step.after, accelerations);
}

void add_scaled_kernel(const double* base, const double* rate, double factor, std::size_t count,
                       double* sum) {
    const Narrow tag;
    for (std::size_t i = 0; i < count; i += lanes<Narrow>)
        hn::StoreU(hn::LoadU(tag, base + i) + hn::LoadU(tag, rate + i) * hn::Set(tag, factor), tag,
                   sum + i);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(newton_kernel);
HWY_EXPORT(leap_kernel);
HWY_EXPORT(drift_sources_kernel);
HWY_EXPORT(leap_rows_kernel);
HWY_EXPORT(add_scaled_kernel);

namespace {

void add_relativity(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                    Vec3Rows& acceleration) {
    const std::size_t source = *gravity.relativity->source;
    const double speed_of_light = gravity.relativity->speed_of_light;
    const double gm = gravity.gm[source];
    const State center{position[source], velocity[source]};
    Vec3 recoil(0);
    for (std::size_t row = 0; row < position.size(); ++row) {
        const Vec3 extra =
            post_newtonian(State{position[row], velocity[row]} - center, gm, speed_of_light);
        acceleration.set(row, acceleration[row] + extra * gravity.mobility[row]);
        if (row < gravity.sources()) recoil -= extra * (gravity.gm[row] / gm);
    }
    // The source takes the opposite force, so that momentum is kept.
    acceleration.set(source, acceleration[source] + recoil * gravity.mobility[source]);
}

void find_plain_pulls(const Gravity& gravity, const Vec3Rows& position, Vec3Rows& acceleration) {
    const std::size_t done = mutual_rows(gravity);
    if (done > 0) find_mutual_pulls(gravity, position, acceleration);
    parallel_for(position.stride() - done, gravity.rows_per_task(),
                 [&](std::size_t begin, std::size_t end) {
                     HWY_DYNAMIC_DISPATCH(newton_kernel)(gravity, position, done + begin,
                                                         done + end, acceleration);
                 });
}

}  // namespace

void find_accelerations(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                        Vec3Rows& acceleration) {
    if (gravity.is_crowded()) {
        find_crowd_pulls(gravity.crowding, gravity.gm, position, acceleration);
        hold_pinned(gravity, acceleration);
    } else {
        find_plain_pulls(gravity, position, acceleration);
    }
    if (gravity.is_plain()) return;
    if (gravity.relativity && gravity.relativity->source)
        add_relativity(gravity, position, velocity, acceleration);
    add_corrections(gravity, position, velocity, acceleration);
}

void hold_pinned(const Gravity& gravity, Vec3Rows& acceleration) {
    for (std::size_t row = 0; row < acceleration.size(); ++row) {
        if (gravity.mobility[row] == 0) acceleration.set(row, Vec3(0));
    }
}

void kick_drift_kick(const Gravity& gravity, const Leap& leap, Step& step, Vec3Rows& acceleration) {
    if (acceleration.stride() <= gravity.rows_per_task())
        return HWY_DYNAMIC_DISPATCH(leap_kernel)(gravity, leap, step, acceleration);
    if (mutual_rows(gravity) > 0) {
        Motion& after = step.after;
        add_scaled(step.before.velocity, acceleration, leap.first_kick, after.velocity);
        add_scaled(step.before.position, after.velocity, step.duration, after.position);
        find_accelerations(gravity, after.position, after.velocity, acceleration);
        return add_scaled(after.velocity, acceleration, leap.second_kick, after.velocity);
    }
    HWY_DYNAMIC_DISPATCH(drift_sources_kernel)(gravity, leap.first_kick, step, acceleration);
    parallel_for(
        acceleration.stride(), gravity.rows_per_task(), [&](std::size_t begin, std::size_t end) {
            HWY_DYNAMIC_DISPATCH(leap_rows_kernel)(gravity, leap, begin, end, step, acceleration);
        });
}

void add_scaled(const Vec3Rows& base, const Vec3Rows& rate, double factor, Vec3Rows& sum) {
    parallel_for(3 * base.stride(), 32768, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(add_scaled_kernel)
        (base.data() + begin, rate.data() + begin, factor, end - begin, sum.data() + begin);
    });
}

}  // namespace nebula
#endif
