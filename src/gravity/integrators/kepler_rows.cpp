#include "gravity/integrators/kepler_rows.h"

#include "core/work/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/integrators/kepler_rows.cpp"
#include <hwy/foreach_target.h>

#include "gravity/integrators/conics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

void conics_kernel(const double* mus, const Orbits& from, const Vec3Rows& kicks, double kick_time,
                   double time, std::size_t begin, std::size_t end, Orbits& to) {
    follow_conics(mus, from, kicks, kick_time, time, {begin, end, kicks.stride()}, to);
}

void measure_kernel(Orbits& orbits) {
    const Rows rows{0, orbits.distance.size(), orbits.distance.size()};
    const Input position(orbits.motion.position, rows);
    for_blocks(rows, [&](auto tag, std::size_t row)
                         NEBULA_INLINED { measure_block(position.load(tag, row), row, orbits); });
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(conics_kernel);
HWY_EXPORT(measure_kernel);

void Orbits::measure() {
    distance.resize(motion.position.stride());
    over_distance.resize(distance.size());
    HWY_DYNAMIC_DISPATCH(measure_kernel)(*this);
}

void kick_and_follow_conics(std::span<const double> mu, const Orbits& from, const Vec3Rows& kicks,
                            double kick_time, double time, Orbits& to) {
    parallel_for(mu.size(), 1024, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(conics_kernel)(mu.data(), from, kicks, kick_time, time, begin, end,
                                            to);
    });
}

}  // namespace nebula
#endif
