#include "gravity/proximity.h"

#include <algorithm>
#include <mutex>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/proximity.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The chord, plus twice what a cubic with the end velocities can bulge from it. Returns the most.
double reach_kernel(const Step& step, double* reach) {
    const hn::CappedTag<double, row_block> d;
    const std::size_t stride = step.after.position.stride();
    const auto duration = hn::Set(d, step.duration);
    auto most = hn::Zero(d);
    for (std::size_t row = 0; row < stride; row += hn::Lanes(d)) {
        auto sum = hn::Zero(d);
        for (std::size_t at = row; at < 3 * stride; at += stride) {
            const auto chord = hn::LoadU(d, step.after.position.data() + at) -
                               hn::LoadU(d, step.before.position.data() + at);
            const auto early = hn::LoadU(d, step.before.velocity.data() + at) * duration - chord;
            const auto late = hn::LoadU(d, step.after.velocity.data() + at) * duration - chord;
            sum += hn::Abs(chord) + (hn::Abs(early) + hn::Abs(late)) * hn::Set(d, 0.5);
        }
        hn::StoreU(sum, d, reach + row);
        most = hn::IfThenElse(sum > most, sum, most);
    }
    return hn::GetLane(hn::MaxOfLanes(d, most));
}

/// Adds the near pairs of some rows, and returns the least gap between surfaces.
double pair_kernel(const Vec3Rows& position, const double* radii, const double* reach,
                   std::size_t sources, std::size_t begin, std::size_t end,
                   std::vector<Proximity::Pair>& pairs) {
    const hn::CappedTag<double, row_block> d;
    const double* x = position.data();
    const double* y = x + position.stride();
    const double* z = y + position.stride();
    auto least = hn::Set(d, INFINITY);
    for (std::size_t row = begin; row < end; row += hn::Lanes(d)) {
        const auto rows = hn::Iota(d, static_cast<double>(row));
        for (std::size_t source = 0; source < std::min(sources, row + hn::Lanes(d) - 1); ++source) {
            const auto dx = hn::Set(d, x[source]) - hn::LoadU(d, x + row);
            const auto dy = hn::Set(d, y[source]) - hn::LoadU(d, y + row);
            const auto dz = hn::Set(d, z[source]) - hn::LoadU(d, z + row);
            const auto gap = hn::Sqrt(dx * dx + dy * dy + dz * dz) -
                             (hn::LoadU(d, radii + row) + hn::Set(d, radii[source]));
            const auto later = rows > hn::Set(d, static_cast<double>(source));
            least = hn::IfThenElse(hn::And(later, gap < least), gap, least);
            const auto near =
                hn::And(later, gap <= hn::LoadU(d, reach + row) + hn::Set(d, reach[source]));
            if (hn::AllFalse(d, near)) continue;
            std::array<double, row_block> flagged{};
            hn::StoreU(hn::IfThenElseZero(near, rows), d, flagged.data());
            for (const double found : flagged) {
                if (found > 0) pairs.emplace_back(static_cast<std::size_t>(found), source);
            }
        }
    }
    return hn::GetLane(hn::MinOfLanes(d, least));
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(reach_kernel);
HWY_EXPORT(pair_kernel);

Proximity::Proximity(std::vector<double> radii)
    : radii_(std::move(radii)), reach_(padded(radii_.size())) {
    // Rounding must not hide a touch.
    for (double& radius : radii_) radius *= 1 + 1e-6;
    radii_.resize(reach_.size(), -HUGE_VAL);
}

const std::vector<Proximity::Pair>& Proximity::near_pairs(const Gravity& gravity, const Step& step,
                                                          bool suspect_all) {
    pairs_.clear();
    room_ -= 2.001 * HWY_DYNAMIC_DISPATCH(reach_kernel)(step, reach_.data());
    if (room_ > 0 && !suspect_all) return pairs_;
    for (double& reach : reach_) reach = suspect_all ? 1e300 : reach * 1.001;

    room_ = INFINITY;
    std::mutex mutex;
    parallel_for(reach_.size(), gravity.rows_per_task(), [&](std::size_t begin, std::size_t end) {
        std::vector<Pair> found;
        const double gap =
            HWY_DYNAMIC_DISPATCH(pair_kernel)(step.after.position, radii_.data(), reach_.data(),
                                              gravity.sources(), begin, end, found);
        const std::scoped_lock lock(mutex);
        room_ = std::min(room_, gap);
        pairs_.insert(pairs_.end(), found.begin(), found.end());
    });
    std::ranges::sort(pairs_);
    return pairs_;
}

}  // namespace nebula
#endif
