#include "gravity/forces/proximity.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "core/work/parallel.h"
#include "gravity/tree/near_pairs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces/proximity.cpp"
#include <hwy/foreach_target.h>

#include "gravity/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

namespace {

/// The chord, plus twice what a cubic with the end velocities can bulge from it.
HWY_INLINE void find_reach(const Step& step, const Rows& rows, double* reach) {
    const Input old_position(step.before.position, rows);
    const Input old_velocity(step.before.velocity, rows);
    const Input position(step.after.position, rows);
    const Input velocity(step.after.velocity, rows);
    const double duration = step.duration;
    for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
        const auto size = [](const Vectors<Tag>& v)
                              NEBULA_INLINED { return hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z); };
        const Vectors chord = position.load(tag, row) - old_position.load(tag, row);
        const auto bulge = size(old_velocity.load(tag, row) * duration - chord) +
                           size(velocity.load(tag, row) * duration - chord);
        // The mean of these two norms is never under the length, and at most a sixth over.
        const auto longest = hn::Max(hn::Abs(chord.x), hn::Max(hn::Abs(chord.y), hn::Abs(chord.z)));
        hn::StoreU((size(chord) + longest + bulge) * splat<Tag>(0.5), tag, reach + row);
    });
}

}  // namespace

/// Returns the most.
double reach_kernel(const Step& step, std::size_t begin, std::size_t end, double* reach) {
    find_reach(step, {begin, end, step.after.position.stride()}, reach);
    const Narrow tag;
    auto most = hn::Zero(tag);
    for (std::size_t row = begin; row < end; row += lanes<Narrow>) {
        const auto own = hn::LoadU(tag, reach + row);
        most = hn::IfThenElse(own > most, own, most);
    }
    return hn::GetLane(hn::MaxOfLanes(tag, most));
}

/// Finds the reach too. With few rows, trying every pair without a branch is quickest.
bool all_clear_kernel(const Step& step, const double* radii, std::size_t sources, double* reach) {
    const std::size_t stride = std::min(step.after.position.stride(), Proximity::few_rows);
    return for_rows({0, stride, stride}, [&](const Rows& rows) NEBULA_INLINED {
        find_reach(step, rows, reach);
        const Input position(step.after.position, rows);
        alignas(64) std::array<double, padded(Proximity::few_rows + 1)> bounds{};
        for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
            hn::StoreU(hn::Max(hn::LoadU(tag, radii + row) +
                                   hn::LoadU(tag, reach + row) * splat<Tag>(1.002),
                               hn::Zero(tag)),
                       tag, &bounds[row]);
        });
        const std::size_t count = step.after.size();
        // A block with only the last source in it is checked by the other rows.
        const bool last_is_alone = count == sources && count % lanes<Narrow> == 1;
        bool clear = true;
        for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
            if (last_is_alone && row + 1 >= count) return;
            const Vectors here = position.load(tag, row);
            const auto own_bound = hn::LoadU(tag, &bounds[row]);
            const hn::RebindToSigned<Tag> integers;
            const auto minus_one_if = [&](hn::Mask<Tag> mask) NEBULA_INLINED {
                return hn::BitCast(integers, hn::VecFromMask(tag, mask));
            };
            const auto match = [&](std::size_t source) NEBULA_INLINED {
                const Vectors offset = position.in_every_lane(tag, source) - here;
                const auto far = own_bound + splat<Tag>(bounds[source]);
                return minus_one_if(offset.dot(offset) <= far * far);
            };
            // A source matches itself. Later sources check this block from their own.
            auto near = minus_one_if(hn::Iota(tag, static_cast<double>(row)) <
                                     splat<Tag>(static_cast<double>(sources)));
            for (std::size_t source = 0; source < std::min(sources, row + lanes<Tag>); ++source)
                near = near - match(source);
            if (last_is_alone && row + lanes<Tag> < count) near = near - match(count - 1);
            clear &= hn::AllFalse(tag, hn::And(hn::RebindMask(tag, near != hn::Zero(integers)),
                                               hn::LoadU(tag, radii + row) >= hn::Zero(tag)));
        });
        return clear;
    });
}

/// Adds the near pairs of some rows, and returns the least gap between surfaces, or `least`.
double pair_kernel(const Vec3Rows& positions, const double* radii, const double* reach,
                   std::size_t sources, std::size_t begin, std::size_t end, double least,
                   std::vector<Proximity::Pair>& pairs) {
    const Rows range{begin, end, positions.stride()};
    const Input position(positions, range);
    for_blocks(range, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
        const Vectors here = position.load(tag, row);
        const auto rows = hn::Iota(tag, static_cast<double>(row));
        const auto own_radius = hn::LoadU(tag, radii + row);
        const auto own_reach = hn::LoadU(tag, reach + row) * splat<Tag>(1.001);
        // Rows that are gone have no radius at all.
        const auto bound = [&]() HWY_ATTR {
            return hn::Max(own_radius + hn::Max(own_reach, splat<Tag>(least)), hn::Zero(tag));
        };
        auto own_bound = bound();
        for (std::size_t source = 0; source < std::min(sources, row + lanes<Tag> - 1); ++source) {
            const Vectors offset = position.in_every_lane(tag, source) - here;
            const auto squared = offset.dot(offset);
            const auto far = own_bound + splat<Tag>(radii[source] + 1.001 * reach[source]);
            if (hn::AllTrue(tag, squared > far * far)) continue;
            const auto gap = hn::Sqrt(squared) - (own_radius + splat<Tag>(radii[source]));
            const auto later = rows > splat<Tag>(static_cast<double>(source));
            least = hn::GetLane(hn::MinOfLanes(
                tag,
                hn::IfThenElse(hn::And(later, gap < splat<Tag>(least)), gap, splat<Tag>(least))));
            own_bound = bound();
            const auto near = hn::And(later, gap <= own_reach + splat<Tag>(1.001 * reach[source]));
            if (hn::AllFalse(tag, near)) continue;
            std::array<double, lanes<Tag>> flagged{};
            hn::StoreU(hn::IfThenElseZero(near, rows), tag, flagged.data());
            for (const double found : flagged) {
                if (found > 0) pairs.emplace_back(static_cast<std::size_t>(found), source);
            }
        }
    });
    return least;
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(reach_kernel);
HWY_EXPORT(all_clear_kernel);
HWY_EXPORT(pair_kernel);

Proximity::Proximity(std::vector<double> radii)
    : radii_(std::move(radii)), reach_(padded(radii_.size())) {
    for (std::size_t row = 0; row < radii_.size(); ++row) set_radius(row, radii_[row]);
    radii_.resize(reach_.size(), -HUGE_VAL);
}

void Proximity::set_radius(std::size_t row, double radius) {
    radii_[row] = radius * (1 + 1e-6);  // Rounding must not hide a touch.
    look_again();
}

const std::vector<Proximity::Pair>& Proximity::near_pairs(const Gravity& gravity, const Step& step,
                                                          bool suspect_all) {
    pairs_.clear();
    if (reach_.size() <= few_rows) {
        if (suspect_all || !HWY_DYNAMIC_DISPATCH(all_clear_kernel)(
                               step, radii_.data(), gravity.sources(), reach_.data()))
            find_pairs(gravity, step, suspect_all);
        return pairs_;
    }
    if (gravity.uses_tree()) {
        find_pairs_by_tree(gravity, step, suspect_all);
        return pairs_;
    }
    // Foreseen from the step before, so that the processor need not wait for this one to know its
    // way.
    const bool due = suspect_all || room_ < 2.1 * last_reach_;
    last_reach_ = reach_.size() <= reach_grain
                      ? HWY_DYNAMIC_DISPATCH(reach_kernel)(step, 0, reach_.size(), reach_.data())
                      : find_reach_in_parallel(step);
    room_ -= 2.001 * last_reach_;
    if (due || !(room_ > 0)) find_pairs(gravity, step, suspect_all);
    return pairs_;
}

// Apart, so that the usual step does not pay for its registers.
[[gnu::noinline]] void Proximity::find_pairs(const Gravity& gravity, const Step& step,
                                             bool suspect_all) {
    if (suspect_all) std::ranges::fill(reach_, 1e300);

    // Looking for only a little more room than last time lets most pairs be passed over.
    const double enough = std::max(1.1 * last_gap_, 0.1 * last_reach_);
    const auto look = [&](std::size_t begin, std::size_t end, std::vector<Pair>& found) {
        return HWY_DYNAMIC_DISPATCH(pair_kernel)(step.after.position, radii_.data(), reach_.data(),
                                                 gravity.sources(), begin, end, enough, found);
    };
    if (reach_.size() <= gravity.rows_per_task()) {
        room_ = look(0, reach_.size(), pairs_);
    } else {
        room_ = enough;
        std::mutex mutex;
        parallel_for(reach_.size(), gravity.rows_per_task(),
                     [&](std::size_t begin, std::size_t end) {
                         std::vector<Pair> found;
                         const double gap = look(begin, end, found);
                         const std::scoped_lock lock(mutex);
                         room_ = std::min(room_, gap);
                         pairs_.insert(pairs_.end(), found.begin(), found.end());
                     });
    }
    last_gap_ = room_;
    if (pairs_.size() > 1) std::ranges::sort(pairs_);
}

/// Of all that could be suspected, only the falls to the heaviest source are.
[[gnu::noinline]] void Proximity::find_pairs_by_tree(const Gravity& gravity, const Step& step,
                                                     bool suspect_all) {
    const std::size_t count = step.after.size();
    parallel_for(count, reach_grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            // A cubic strays from its chord by at most a quarter of the larger of these.
            const Vec3 chord = step.after.position[row] - step.before.position[row];
            const double early = length_squared(step.before.velocity[row] * step.duration - chord);
            const double late = length_squared(step.after.velocity[row] * step.duration - chord);
            reach_[row] = radii_[row] + 0.3 * std::sqrt(std::max(early, late));
        }
    });
    for (const auto& [a, b] :
         find_near_pairs(Octree(step.after.position, count), reach_, &step.before.position)) {
        if (std::min(a, b) < gravity.sources()) pairs_.emplace_back(std::max(a, b), std::min(a, b));
    }
    const auto heaviest =
        static_cast<std::size_t>(std::ranges::max_element(gravity.gm) - gravity.gm.begin());
    for (std::size_t row = 0; suspect_all && row < count; ++row) {
        if (row != heaviest && radii_[row] >= 0)
            pairs_.emplace_back(std::max(row, heaviest), std::min(row, heaviest));
    }
    std::ranges::sort(pairs_);
    pairs_.erase(std::ranges::unique(pairs_).begin(), pairs_.end());
}

[[gnu::noinline]] double Proximity::find_reach_in_parallel(const Step& step) {
    std::vector<double> most(reach_.size() / reach_grain + 1);
    parallel_for(reach_.size(), reach_grain, [&](std::size_t begin, std::size_t end) {
        most[begin / reach_grain] =
            HWY_DYNAMIC_DISPATCH(reach_kernel)(step, begin, end, reach_.data());
    });
    return std::ranges::max(most);
}

}  // namespace nebula
#endif
