#include "gravity/forces.h"

#include <algorithm>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void newton_kernel(const Gravity& gravity, const Vec3Rows& position, std::size_t begin,
                   std::size_t end, Vec3Rows& acceleration) {
    const hn::CappedTag<double, row_block> d;
    const std::size_t stride = position.stride();
    const std::size_t sources = gravity.sources();
    const double* gm = gravity.gm.data();
    const double* x = position.data();
    const double* y = x + stride;
    const double* z = y + stride;
    const auto zero = hn::Zero(d);
    for (std::size_t row = begin; row < end; row += hn::Lanes(d)) {
        const auto here_x = hn::LoadU(d, x + row);
        const auto here_y = hn::LoadU(d, y + row);
        const auto here_z = hn::LoadU(d, z + row);
        auto sum_x = zero;
        auto sum_y = zero;
        auto sum_z = zero;
        for (std::size_t source = 0; source < sources; ++source) {
            const auto dx = hn::Set(d, x[source]) - here_x;
            const auto dy = hn::Set(d, y[source]) - here_y;
            const auto dz = hn::Set(d, z[source]) - here_z;
            const auto squared = dx * dx + dy * dy + dz * dz;
            // A body is at distance 0 from itself, and does not pull itself.
            const auto pull = hn::IfThenZeroElse(
                squared == zero, hn::Set(d, gm[source]) / (squared * hn::Sqrt(squared)));
            sum_x += dx * pull;
            sum_y += dy * pull;
            sum_z += dz * pull;
        }
        const auto still = hn::LoadU(d, &gravity.mobility[row]) == zero;
        double* out = acceleration.data() + row;
        hn::StoreU(hn::IfThenZeroElse(still, sum_x), d, out);
        hn::StoreU(hn::IfThenZeroElse(still, sum_y), d, out + stride);
        hn::StoreU(hn::IfThenZeroElse(still, sum_z), d, out + 2 * stride);
    }
}

void add_scaled_kernel(const double* base, const double* rate, double factor, std::size_t count,
                       double* sum) {
    const hn::CappedTag<double, row_block> d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, base + i) + hn::LoadU(d, rate + i) * hn::Set(d, factor), d,
                   sum + i);
    }
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(newton_kernel);
HWY_EXPORT(add_scaled_kernel);

namespace {

void add_relativity(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                    Vec3Rows& acceleration) {
    const auto [source, speed_of_light] = *gravity.relativity;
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

}  // namespace

void find_accelerations(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                        Vec3Rows& acceleration) {
    parallel_for(
        position.stride(), gravity.rows_per_task(), [&](std::size_t begin, std::size_t end) {
            HWY_DYNAMIC_DISPATCH(newton_kernel)(gravity, position, begin, end, acceleration);
        });
    if (gravity.relativity) add_relativity(gravity, position, velocity, acceleration);
}

void add_scaled(const Vec3Rows& base, const Vec3Rows& rate, double factor, Vec3Rows& sum) {
    parallel_for(3 * base.stride(), 32768, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(add_scaled_kernel)
        (base.data() + begin, rate.data() + begin, factor, end - begin, sum.data() + begin);
    });
}

}  // namespace nebula
#endif
