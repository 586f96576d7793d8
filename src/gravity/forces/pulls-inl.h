// Newton's pulls on blocks of rows. Highway includes this once for every target.
#if defined(NEBULA_GRAVITY_PULLS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_GRAVITY_PULLS_INL_H
#undef NEBULA_GRAVITY_PULLS_INL_H
#else
#define NEBULA_GRAVITY_PULLS_INL_H
#endif

#include <algorithm>
#include <array>

#include "gravity/forces/forces.h"
#include "gravity/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

/// Past this square of a distance, and under about 1e-38, single precision gives out.
inline constexpr double farthest = 1e37;

/// A processor cannot overlap enough chains as long as a whole pull, so this many go through each
/// part before any goes on. Unrolled, the parts run out of registers.
inline constexpr std::size_t stage = 16;

/// Read from the right place, it has its 0 in a chosen lane, or in none.
inline constexpr auto one_lane_off = [] {
    std::array<std::int32_t, 2 * (lanes<Broad> + stage)> masks{};
    masks.fill(-1);
    masks[masks.size() / 2] = 0;
    return masks;
}();

/// For a source and the block at `row`. Those of the next sources each start one place earlier.
HWY_INLINE const std::int32_t* mask_for(std::size_t source, std::size_t row) {
    const std::size_t place = one_lane_off.size() / 2 + row - std::min(source, row + lanes<Broad>);
    return &one_lane_off[std::min(place, one_lane_off.size() / 2 + stage)];
}

/// 1 / sqrt(squared) in single precision, by exact IEEE arithmetic, unlike a processor's own
/// estimate. It is infinite for what is too small, but 0 where masked, since nothing pulls itself.
template <class Tag>
HWY_INLINE hn::Vec<Tag> guess_inverse(Tag tag, hn::Vec<Tag> squared, const std::int32_t* masks) {
    const hn::CappedTag<float, lanes<Tag>> floats;
    const auto guess = hn::Sqrt(hn::Set(floats, 1) / hn::DemoteTo(floats, squared));
    const auto mask = hn::LoadU(hn::RebindToSigned<decltype(floats)>(), masks);
    return hn::PromoteTo(tag, hn::And(guess, hn::BitCast(floats, mask)));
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

/// In double precision throughout, for those of some rows that are beyond the quick way's range.
HWY_NOINLINE inline void mend_rows(const Gravity& gravity, const Vec3Rows& positions,
                                   std::size_t begin, std::size_t end, Vec3Rows& accelerations) {
    for (std::size_t row = begin; row < std::min(end, positions.size()); ++row) {
        bool in_range = is_finite(accelerations[row]);
        Vec3 sum(0);
        for (std::size_t source = 0; source < gravity.sources(); ++source) {
            const Vec3 offset = positions[source] - positions[row];
            const double squared = length_squared(offset);
            in_range = in_range && squared < farthest;
            if (squared != 0) sum += offset * (gravity.gm[source] / (squared * std::sqrt(squared)));
        }
        if (!in_range && gravity.mobility[row] != 0) accelerations.set(row, sum);
    }
}

/// The quick way, which keeps note of whether it has left its range.
class Pulls {
public:
    HWY_INLINE Pulls(const Gravity& gravity, const Input& position)
        : position_(position),
          gm_(gravity.gm.data()),
          mobility_(gravity.mobility.data()),
          sources_(gravity.sources()) {}

    template <class Tag>
    HWY_INLINE Vectors<Tag> on_block(Tag tag, std::size_t row) {
        const Vectors<Tag> none{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        return finish(row, add_sources(row, 0, sources_, none));
    }

    /// The same for sources, where the last one or two would have a block to themselves. Distances
    /// are mutual, so what these rows do to those two is added to `odd` at little cost.
    template <class Tag>
    HWY_INLINE Vectors<Tag> on_block_and_odd(Tag tag, std::size_t row, std::size_t first_odd,
                                             std::array<Vec3, 2>& odd) {
        Begun<Tag> begun;
        begin(row, 0, sources_, begun);
        const auto add_back = [&](std::size_t source, Vec3& sum) NEBULA_INLINED {
            const Vectors pull =
                begun.offsets[source] * pull_of<Tag>(hn::LoadU(tag, gm_ + row),
                                                     begun.squares[source], begun.guesses[source]);
            std::array<std::array<double, lanes<Tag>>, 3> terms;
            hn::StoreU(pull.x, tag, terms[0].data());
            hn::StoreU(pull.y, tag, terms[1].data());
            hn::StoreU(pull.z, tag, terms[2].data());
            for (std::size_t lane = 0; lane < lanes<Tag>; ++lane)
                sum -= Vec3(terms[0][lane], terms[1][lane], terms[2][lane]);
        };
        const Vectors sum = add(begun, 0, sources_, {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)});
        add_back(first_odd, odd[0]);
        if (first_odd + 1 < sources_) add_back(first_odd + 1, odd[1]);
        return finish(row, sum);
    }

    HWY_INLINE Vectors<Narrow> on_odd(std::size_t row, const std::array<Vec3, 2>& odd) {
        const Narrow tag;
        const auto in_lane = [&](std::size_t lane) NEBULA_INLINED {
            const auto here = hn::Iota(tag, 0) == splat<Narrow>(static_cast<double>(lane));
            return Vectors<Narrow>{hn::IfThenElseZero(here, splat<Narrow>(odd[lane].x)),
                                   hn::IfThenElseZero(here, splat<Narrow>(odd[lane].y)),
                                   hn::IfThenElseZero(here, splat<Narrow>(odd[lane].z))};
        };
        if (row + 1 == sources_) return finish(row, in_lane(0));
        Begun<Narrow> begun;
        begin(row, row, 2, begun);
        return finish(row, add(begun, row, 2, in_lane(0) + in_lane(1)));
    }

    /// Rows this near the origin cannot be too far from each other.
    HWY_INLINE void check_places(const Rows& rows) {
        for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
            const Vectors here = position_.load(tag, row);
            in_range_ &= hn::AllTrue(tag, here.dot(here) < splat<Tag>(farthest / 8));
        });
    }

    bool in_range() const { return in_range_; }

    // The parts, for sums in another order.

    template <class Tag>
    HWY_INLINE Vectors<Tag> add_sources(std::size_t row, std::size_t first, std::size_t end,
                                        Vectors<Tag> sum) const {
        for (; first < end; first += stage) {
            Begun<Tag> begun;
            const std::size_t count = std::min(stage, end - first);
            begin(row, first, count, begun);
            sum = add(begun, first, count, sum);
        }
        return sum;
    }

    template <class Tag>
    struct Begun {
        std::array<Vectors<Tag>, stage> offsets;
        std::array<hn::Vec<Tag>, stage> squares;
        std::array<hn::Vec<Tag>, stage> guesses;
    };

    template <class Tag>
    HWY_INLINE void begin(std::size_t row, std::size_t first, std::size_t count,
                          Begun<Tag>& begun) const {
        const Tag tag;
        const Vectors here = position_.load(tag, row);
#pragma GCC unroll 1
        for (std::size_t i = 0; i < count; ++i) {
            begun.offsets[i] = position_.in_every_lane(tag, first + i) - here;
            begun.squares[i] = begun.offsets[i].dot(begun.offsets[i]);
        }
        const std::int32_t* const masks = mask_for(first, row);
#pragma GCC unroll 1
        for (std::size_t i = 0; i < count; ++i)
            begun.guesses[i] = guess_inverse(tag, begun.squares[i], masks - i);
    }

    template <class Tag>
    HWY_INLINE Vectors<Tag> add(const Begun<Tag>& begun, std::size_t first, std::size_t count,
                                Vectors<Tag> sum) const {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < count; ++i)
            sum = sum + begun.offsets[i] * pull_of<Tag>(splat<Tag>(gm_[first + i]),
                                                        begun.squares[i], begun.guesses[i]);
        return sum;
    }

    template <class Tag>
    HWY_INLINE Vectors<Tag> finish(std::size_t row, const Vectors<Tag>& sum) {
        const Tag tag;
        const Vectors felt = sum.only_if(hn::LoadU(tag, mobility_ + row) != hn::Zero(tag));
        in_range_ &= hn::AllTrue(tag, hn::Abs(felt.x + felt.y + felt.z) < splat<Tag>(HUGE_VAL));
        return felt;
    }

private:
    Input position_;
    const double* gm_;
    const double* mobility_;
    std::size_t sources_;
    bool in_range_ = true;
};

/// One or two beyond whole wide blocks.
constexpr bool has_odd_sources(std::size_t sources) {
    constexpr std::size_t block = std::max(lanes<Wide>, row_block);
    return lanes<Broad> >= row_block && sources > block && (sources - 1) % block < 2;
}

HWY_INLINE void find_pulls(const Gravity& gravity, const Vec3Rows& positions, const Rows& rows,
                           Vec3Rows& accelerations) {
    Pulls pulls(gravity, Input(positions, rows));
    const Output acceleration(accelerations, rows);
    const std::size_t sources = gravity.sources();
    if (rows.stride <= stage && positions.size() == sources && has_odd_sources(sources)) {
        const std::size_t first_odd = rows.stride - row_block;
        std::array odd{Vec3(0), Vec3(0)};
        for_blocks_in<Order::outward, Broad>(
            {.end = first_odd}, [&](auto tag, std::size_t row) NEBULA_INLINED {
                acceleration.store(row, pulls.on_block_and_odd(tag, row, first_odd, odd));
            });
        acceleration.store(first_odd, pulls.on_odd(first_odd, odd));
        if constexpr (lanes<Narrow> < row_block)
            acceleration.store(first_odd + lanes<Narrow>, splat<Narrow>(Vec3(0)));
    } else {
        for_blocks<Broad>(rows, [&](auto tag, std::size_t row) NEBULA_INLINED {
            acceleration.store(row, pulls.on_block(tag, row));
        });
    }
    pulls.check_places(rows);
    if (rows.begin > 0 || rows.end < sources) pulls.check_places({.end = padded(sources)});
    if (!pulls.in_range()) mend_rows(gravity, positions, rows.begin, rows.end, accelerations);
}

HWY_INLINE void apply_kick(const Vec3Rows& accelerations, double duration, const Rows& rows,
                           Vec3Rows& velocities) {
    const Output velocity(velocities, rows);
    const Input acceleration(accelerations, rows);
    for_blocks(rows, [&](auto tag, std::size_t row) NEBULA_INLINED {
        velocity.store(row, velocity.load(tag, row) + acceleration.load(tag, row) * duration);
    });
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
