#include "gravity/forces.h"

#include <algorithm>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces.cpp"
#include <hwy/foreach_target.h>

#include "gravity/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

/// Past this square of a distance, and under about 1e-38, single precision gives out.
constexpr double farthest = 1e37;

/// 1 / sqrt(squared) in single precision, by exact IEEE arithmetic, unlike a processor's own
/// estimate. It is 0 for 0, since nothing pulls itself, and infinite for what is too small.
template <class Tag>
HWY_INLINE hn::Vec<Tag> guess_inverse(Tag tag, hn::Vec<Tag> squared) {
    const hn::Rebind<float, Tag> floats;
    const auto guess = hn::Sqrt(hn::Set(floats, 1) / hn::DemoteTo(floats, squared));
    return hn::IfThenElseZero(squared != hn::Zero(tag), hn::PromoteTo(tag, guess));
}

/// gm / squared^(3/2) to a few ulp, in half the time of a double's root and quotient.
template <class Tag>
HWY_INLINE hn::Vec<Tag> pull_of(hn::Vec<Tag> gm, hn::Vec<Tag> squared, hn::Vec<Tag> guess) {
    const auto square = guess * guess;
    const auto miss = splat<Tag>(1) - squared * square;
    // The miss has few digits, so this product is exact and fusing it changes no bit.
    const auto slope = hn::MulAdd(splat<Tag>(1.875), miss, splat<Tag>(1.5));
    return gm * guess * square * (splat<Tag>(1) + miss * slope);
}

class Pulls {
public:
    Pulls(const Gravity& gravity, const Vec3Rows& positions, Vec3Rows& accelerations)
        : positions_(positions),
          accelerations_(accelerations),
          position_(positions),
          gm_(gravity.gm.data()),
          mobility_(gravity.mobility.data()),
          sources_(gravity.sources()) {}

    template <class Tag>
    HWY_INLINE void find_block(Tag tag, std::size_t row) const {
        const std::size_t rows = positions_.size();
        if (lanes<Wide> >= row_block && row + lanes<Wide> / 4 >= rows && sources_ >= lanes<Wide>) {
            Vectors<Tag> found{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
            bool in_range = true;
            for (std::size_t one = row; one < rows; ++one) {
                const Vec3 sum = find_one(one, in_range);
                const auto lane = hn::Iota(tag, 0) == splat<Tag>(static_cast<double>(one - row));
                found = {hn::IfThenElse(lane, splat<Tag>(sum.x), found.x),
                         hn::IfThenElse(lane, splat<Tag>(sum.y), found.y),
                         hn::IfThenElse(lane, splat<Tag>(sum.z), found.z)};
            }
            return finish(row, found, in_range);
        }
        const Vectors here = position_.load(tag, row);
        Vectors<Tag> sum{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        auto most = hn::Zero(tag);
        // In stages, since a processor cannot overlap enough chains as long as the whole.
        constexpr std::size_t stage = 16;
        std::array<Vectors<Tag>, stage> offsets;
        std::array<hn::Vec<Tag>, stage> squares;
        std::array<hn::Vec<Tag>, stage> guesses;
        for (std::size_t first = 0; first < sources_; first += stage) {
            const std::size_t count = std::min(stage, sources_ - first);
            for (std::size_t i = 0; i < count; ++i) {
                offsets[i] = position_.in_every_lane(tag, first + i) - here;
                squares[i] = offsets[i].dot(offsets[i]);
                most = hn::Max(most, squares[i]);
                guesses[i] = guess_inverse(tag, squares[i]);
            }
            for (std::size_t i = 0; i < count; ++i)
                sum = sum +
                      offsets[i] * pull_of<Tag>(splat<Tag>(gm_[first + i]), squares[i], guesses[i]);
        }
        finish(row, sum, hn::AllTrue(tag, most < splat<Tag>(farthest)));
    }

private:
    template <class Tag>
    HWY_INLINE void finish(std::size_t row, const Vectors<Tag>& sum, bool in_range) const {
        const Tag tag;
        const auto moves = hn::LoadU(tag, mobility_ + row) != hn::Zero(tag);
        Output(accelerations_)
            .store<Tag>(row, {hn::IfThenElseZero(moves, sum.x), hn::IfThenElseZero(moves, sum.y),
                              hn::IfThenElseZero(moves, sum.z)});
        if (in_range && hn::AllTrue(tag, hn::Abs(sum.x + sum.y + sum.z) < splat<Tag>(HUGE_VAL)))
            return;
        for (std::size_t one = row; one < std::min(row + lanes<Tag>, positions_.size()); ++one)
            mend(one);
    }

    /// With the sources in the lanes, for a row that would have a block nearly to itself.
    HWY_INLINE Vec3 find_one(std::size_t row, bool& in_range) const {
        const Wide tag;
        const Vectors here = position_.in_every_lane(tag, row);
        Vec3 sum(0);
        auto most = hn::Zero(tag);
        const std::size_t count = row + 1 == sources_ && row >= lanes<Wide> ? row : sources_;
        for (std::size_t done = 0; done < count; done += lanes<Wide>) {
            const std::size_t first = std::min(done, count - lanes<Wide>);
            const Vectors offset = position_.load(tag, first) - here;
            const auto squared = offset.dot(offset);
            most = hn::Max(most, squared);
            const Vectors pull = offset * pull_of<Wide>(hn::LoadU(tag, gm_ + first), squared,
                                                        guess_inverse(tag, squared));
            std::array<std::array<double, lanes<Wide>>, 3> terms;
            hn::StoreU(pull.x, tag, terms[0].data());
            hn::StoreU(pull.y, tag, terms[1].data());
            hn::StoreU(pull.z, tag, terms[2].data());
            for (std::size_t lane = done - first; lane < lanes<Wide>; ++lane)
                sum += Vec3(terms[0][lane], terms[1][lane], terms[2][lane]);
        }
        in_range = in_range && hn::AllTrue(tag, most < splat<Wide>(farthest));
        return sum;
    }

    /// In double precision throughout, if the row is beyond the range of the quick way.
    HWY_NOINLINE void mend(std::size_t row) const {
        bool in_range = is_finite(accelerations_[row]);
        Vec3 sum(0);
        for (std::size_t source = 0; source < sources_; ++source) {
            const Vec3 offset = positions_[source] - positions_[row];
            const double squared = length_squared(offset);
            in_range = in_range && squared < farthest;
            if (squared != 0) sum += offset * (gm_[source] / (squared * std::sqrt(squared)));
        }
        if (!in_range && mobility_[row] != 0) accelerations_.set(row, sum);
    }

    const Vec3Rows& positions_;
    Vec3Rows& accelerations_;
    Input position_;
    const double* gm_;
    const double* mobility_;
    std::size_t sources_;
};

HWY_INLINE void kick_and_drift(const Vec3Rows& accelerations, double kick, std::size_t begin,
                               std::size_t end, Step& step) {
    const Input old_position(step.before.position);
    const Input old_velocity(step.before.velocity);
    const Input acceleration(accelerations);
    const Output position(step.after.position);
    const Output velocity(step.after.velocity);
    const double duration = step.duration;
    for_blocks(begin, end, [&](auto tag, std::size_t row) HWY_ATTR {
        const Vectors kicked = old_velocity.load(tag, row) + acceleration.load(tag, row) * kick;
        velocity.store(row, kicked);
        position.store(row, old_position.load(tag, row) + kicked * duration);
    });
}

}  // namespace

void newton_kernel(const Gravity& gravity, const Vec3Rows& positions, std::size_t begin,
                   std::size_t end, Vec3Rows& accelerations) {
    const Pulls pulls(gravity, positions, accelerations);
    for_blocks(begin, end, [&](auto tag, std::size_t row) HWY_ATTR { pulls.find_block(tag, row); });
}

void drift_kernel(const Vec3Rows& accelerations, double kick, std::size_t rows, Step& step) {
    kick_and_drift(accelerations, kick, 0, rows, step);
}

/// The rows before `moved` have had their first kick and their drift. Each of the others takes
/// its whole step while it is in the cache.
void leap_kernel(const Gravity& gravity, Leap leap, std::size_t moved, std::size_t begin,
                 std::size_t end, Step& step, Vec3Rows& accelerations) {
    kick_and_drift(accelerations, leap.first_kick, std::max(begin, moved), end, step);
    const Pulls pulls(gravity, step.after.position, accelerations);
    const Output velocity(step.after.velocity);
    const Input acceleration(accelerations);
    for_blocks(begin, end, [&](auto tag, std::size_t row) HWY_ATTR { pulls.find_block(tag, row); });
    for_blocks(begin, end, [&](auto tag, std::size_t row) HWY_ATTR {
        velocity.store(row,
                       velocity.load(tag, row) + acceleration.load(tag, row) * leap.second_kick);
    });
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
HWY_EXPORT(drift_kernel);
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

void kick_drift_kick(const Gravity& gravity, const Leap& leap, Step& step, Vec3Rows& acceleration) {
    const bool is_one_task = acceleration.stride() <= gravity.rows_per_task();
    const std::size_t moved = is_one_task ? 0 : padded(gravity.sources());
    if (moved > 0) HWY_DYNAMIC_DISPATCH(drift_kernel)(acceleration, leap.first_kick, moved, step);
    parallel_for(
        acceleration.stride(), gravity.rows_per_task(), [&](std::size_t begin, std::size_t end) {
            HWY_DYNAMIC_DISPATCH(leap_kernel)(gravity, leap, moved, begin, end, step, acceleration);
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
