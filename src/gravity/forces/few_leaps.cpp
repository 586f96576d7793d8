#include "gravity/forces/few_leaps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces/few_leaps.cpp"
#include <hwy/foreach_target.h>

#include "gravity/forces/pulls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

constexpr std::size_t in_vector = lanes<Broad>;

using Block = Vectors<Broad>;
using BlockNumbers = std::array<double, 3 * in_vector>;

/// The rows that fill the vector, and a ninth source by itself.
struct FewRows {
    Block position;
    Block velocity;
    Block acceleration;
    State odd;
    Vec3 odd_acceleration{0};
};

template <class NumberOf>
HWY_INLINE hn::Vec<Broad> gathered(std::size_t count, double rest, const NumberOf& number_of) {
    std::array<double, in_vector> numbers{};
    for (std::size_t row = 0; row < in_vector; ++row)
        numbers[row] = row < count ? number_of(row) : rest;
    return hn::LoadU(Broad(), numbers.data());
}

HWY_INLINE Block gathered(const Vec3Rows& rows) {
    const auto along = [&](int axis) NEBULA_INLINED {
        return gathered(rows.size(), 0, [&](std::size_t row) { return rows[row][axis]; });
    };
    return {along(0), along(1), along(2)};
}

HWY_INLINE void scatter(const Block& block, const Vec3& odd, Vec3Rows& rows) {
    BlockNumbers numbers{};
    Output(numbers, {.stride = in_vector}).store(0, block);
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows.set(row, row < in_vector ? Vec3(numbers[row], numbers[in_vector + row],
                                             numbers[2 * in_vector + row])
                                      : odd);
}

template <bool HasOdd>
class FewLeaps {
public:
    HWY_INLINE FewLeaps(const Gravity& gravity, const Proximity* proximity, const Step& step)
        : own_gm_(gathered(gravity.sources(), 0, [&](std::size_t row) { return gravity.gm[row]; })),
          mobility_(gathered(step.after.size(), 0,
                             [&](std::size_t row) { return gravity.mobility[row]; })),
          radii_(gathered(proximity != nullptr ? step.after.size() : 0, -HUGE_VAL,
                          [&](std::size_t row) { return proximity->radius(row); })),
          gm_(gravity.gm.data()),
          sources_(std::min(gravity.sources(), in_vector)),
          odd_moves_(HasOdd && gravity.mobility[in_vector] != 0),
          odd_radius_(HasOdd && proximity != nullptr ? proximity->radius(in_vector) : 0),
          duration_(step.duration) {}

    /// False if its end is out of range.
    HWY_INLINE bool leap(const FewRows& from, FewRows& to) {
        const Broad tag;
        const double kick = duration_ / 2;
        const Block kicked = from.velocity + from.acceleration * kick;
        const Block here = from.position + kicked * duration_;
        const Output places(places_, {.stride = in_vector});
        places.store(0, here);

        // The ninth goes first, since what the others do to it is the longest chain.
        Block last = here;
        if constexpr (HasOdd) {
            const Vec3 odd_kicked = from.odd.velocity + from.odd_acceleration * kick;
            to.odd.position = from.odd.position + odd_kicked * duration_;
            const Block offset = splat<Broad>(to.odd.position) - here;
            const auto squared = squares_[in_vector] = offset.dot(offset);
            const auto guess = guess_inverse(tag, squared, one_lane_off.data());
            BlockNumbers terms;
            Output(terms, {.stride = in_vector})
                .store(0, offset * pull_of<Broad>(own_gm_, squared, guess));
            last = offset * pull_of<Broad>(splat<Broad>(gm_[in_vector]), squared, guess);
            Vec3 sum(0);
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < in_vector; ++lane)
                sum -= Vec3(terms[lane], terms[in_vector + lane], terms[2 * in_vector + lane]);
            to.odd_acceleration = odd_moves_ ? sum : Vec3(0);
            to.odd.velocity = odd_kicked + to.odd_acceleration * kick;
        }
        const std::size_t sources = HasOdd ? in_vector : sources_;
        std::array<Block, in_vector> offsets;
        std::array<hn::Vec<Broad>, in_vector> guesses;
#pragma GCC unroll 8
        for (std::size_t source = 0; source < sources; ++source) {
            offsets[source] = places.in_every_lane(tag, source) - here;
            squares_[source] = offsets[source].dot(offsets[source]);
            guesses[source] = guess_inverse(tag, squares_[source], mask_for(source, 0));
        }
        Block sum = splat<Broad>(Vec3(0));
#pragma GCC unroll 8
        for (std::size_t source = 0; source < sources; ++source)
            sum = sum + offsets[source] * pull_of<Broad>(splat<Broad>(gm_[source]),
                                                         squares_[source], guesses[source]);
        if constexpr (HasOdd) sum = sum + last;
        to.position = here;
        to.acceleration = sum.only_if(mobility_ != hn::Zero(tag));
        to.velocity = kicked + to.acceleration * kick;

        const Block& pull = to.acceleration;
        return hn::AllTrue(tag, hn::And(hn::Abs(pull.x + pull.y + pull.z) < splat<Broad>(HUGE_VAL),
                                        here.dot(here) < splat<Broad>(farthest / 8))) &&
               (!HasOdd || (length_squared(to.odd.position) < farthest / 8 &&
                            std::abs(to.odd_acceleration.x + to.odd_acceleration.y +
                                     to.odd_acceleration.z) < HUGE_VAL));
    }

    /// Of the leap that was just taken. No row was farther from its end than its speed in the
    /// middle of the step and a share of its two accelerations would take it.
    HWY_INLINE bool was_clear(const FewRows& from, const FewRows& to) const {
        const Broad tag;
        const double time = std::abs(duration_);
        const auto size = [](const Block& v)
                              NEBULA_INLINED { return hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z); };
        const auto bounds =
            radii_ + size(to.position - from.position) +
            (size(from.acceleration) + size(to.acceleration)) * splat<Broad>(time * time / 4);
        std::array<double, in_vector> each{};
        hn::StoreU(bounds, tag, each.data());
        const auto rows =
            gathered(in_vector, 0, [](std::size_t row) { return static_cast<double>(row); });
        auto hits = hn::Zero(tag);
        const auto watch = [&](std::size_t source, double bound) NEBULA_INLINED {
            const auto far = bounds + splat<Broad>(bound);
            const auto is_near = hn::And(squares_[source] <= far * far,
                                         rows != splat<Broad>(static_cast<double>(source)));
            hits = hn::IfThenElse(is_near, splat<Broad>(1), hits);
        };
#pragma GCC unroll 8
        for (std::size_t source = 0; source < (HasOdd ? in_vector : sources_); ++source)
            watch(source, each[source]);
        if constexpr (HasOdd) {
            const Vec3 reach = glm::abs(to.odd.position - from.odd.position) +
                               (glm::abs(from.odd_acceleration) + glm::abs(to.odd_acceleration)) *
                                   (time * time / 4);
            watch(in_vector, odd_radius_ + reach.x + reach.y + reach.z);
        }
        return hn::AllTrue(tag, hn::IfThenZeroElse(radii_ < hn::Zero(tag), hits) == hn::Zero(tag));
    }

private:
    hn::Vec<Broad> own_gm_;
    hn::Vec<Broad> mobility_;
    hn::Vec<Broad> radii_;
    std::array<hn::Vec<Broad>, in_vector + 1> squares_;
    alignas(64) BlockNumbers places_{};
    const double* gm_;
    std::size_t sources_;
    bool odd_moves_;
    double odd_radius_;
    double duration_;
};

template <bool HasOdd>
HWY_INLINE std::size_t leap_few(const Gravity& gravity, const Proximity* proximity,
                                std::size_t steps, Step& step, Vec3Rows& acceleration) {
    FewLeaps<HasOdd> leaps(gravity, proximity, step);
    FewRows now{gathered(step.after.position), gathered(step.after.velocity),
                gathered(acceleration), HasOdd ? step.after[in_vector] : State{},
                HasOdd ? acceleration[in_vector] : Vec3(0)};
    std::size_t taken = 0;
    for (FewRows next = now; taken < steps; ++taken, now = next) {
        if (!leaps.leap(now, next) || (proximity != nullptr && !leaps.was_clear(now, next))) break;
    }
    scatter(now.position, now.odd.position, step.after.position);
    scatter(now.velocity, now.odd.velocity, step.after.velocity);
    scatter(now.acceleration, now.odd_acceleration, acceleration);
    return taken;
}

}  // namespace

std::size_t few_width_kernel() {
    return in_vector;
}

std::size_t few_leaps_kernel(const Gravity& gravity, const Proximity* proximity, std::size_t steps,
                             Step& step, Vec3Rows& acceleration) {
    return step.after.size() > in_vector
               ? leap_few<true>(gravity, proximity, steps, step, acceleration)
               : leap_few<false>(gravity, proximity, steps, step, acceleration);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(few_width_kernel);
HWY_EXPORT(few_leaps_kernel);

bool has_few_rows(const Gravity& gravity, std::size_t rows) {
    const std::size_t width = HWY_DYNAMIC_DISPATCH(few_width_kernel)();
    return gravity.is_plain() && gravity.sources() > 0 &&
           (rows <= width || (rows == width + 1 && rows == gravity.sources()));
}

std::size_t leap_while_clear(const Gravity& gravity, const Proximity* proximity, std::size_t steps,
                             Step& step, Vec3Rows& acceleration) {
    return HWY_DYNAMIC_DISPATCH(few_leaps_kernel)(gravity, proximity, steps, step, acceleration);
}

}  // namespace nebula
#endif
