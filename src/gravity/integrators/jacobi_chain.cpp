#include "gravity/integrators/jacobi_chain.h"

#include <algorithm>
#include <array>

#include "gravity/forces/corrections.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/integrators/jacobi_chain.cpp"
#include <hwy/foreach_target.h>

#include "gravity/forces/pulls-inl.h"
#include "gravity/integrators/conics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

/// With no weight it is 0, even for a row that has overflowed.
template <class Tag>
HWY_INLINE Vectors<Tag> weighted(const Vectors<Tag>& values, const double* weights) {
    const auto weight = hn::LoadU(Tag(), weights);
    return (values * weight).only_if(weight != splat<Tag>(0));
}

/// For each lane, `total` and the terms up to its own. They are added one by one, so that the
/// number of lanes changes no bit. The last sum becomes the total.
template <Order Way, class Tag>
HWY_INLINE Vectors<Tag> running_sums(const Vectors<Tag>& terms, Vec3& total) {
    const Tag tag;
    std::array<double, 3 * lanes<Tag>> memory;
    const Output parts(memory, {.stride = lanes<Tag>});
    parts.store(0, terms);
    Vectors sums = splat<Tag>(total);
#pragma GCC unroll 8
    for (std::size_t n = 0; n < lanes<Tag>; ++n) {
        const std::size_t lane = Way == Order::outward ? n : lanes<Tag> - 1 - n;
        const auto here = splat<Tag>(static_cast<double>(lane));
        const auto reached =
            Way == Order::outward ? hn::Iota(tag, 0) >= here : hn::Iota(tag, 0) <= here;
        sums = (sums + parts.in_every_lane(tag, lane)).if_else(reached, sums);
    }
    parts.store(0, sums);
    const std::size_t last = Way == Order::outward ? lanes<Tag> - 1 : 0;
    total = {memory[last], memory[lanes<Tag> + last], memory[2 * lanes<Tag> + last]};
    return sums;
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> below(Tag tag, std::size_t row, std::size_t count) {
    return hn::FirstN(tag, std::min(count - std::min(row, count), lanes<Tag>));
}

/// For positions or velocities. Returns the barycenter's.
HWY_INLINE Vec3 from_center(const JacobiChain& chain, const Vec3Rows& orbits, const Rows& rows,
                            Vec3Rows& relatives) {
    const Input orbit(orbits, rows);
    const Output relative(relatives, rows);
    const std::size_t sources = chain.others.sources();
    const double* shares = chain.share.data();
    Vec3 barycenter(0);
    for_blocks_in<Order::outward>(rows, [&](auto tag, std::size_t row) NEBULA_INLINED {
        const Vectors own = orbit.load(tag, row);
        if (row >= sources) return relative.store(row, own);
        const Vectors shift = weighted(own, shares + row);
        const Vectors inside = running_sums<Order::outward>(shift, barycenter) - shift;
        relative.store(row, (own + inside).if_else(below(tag, row, sources), own));
    });
    return barycenter;
}

/// From the pulls, which are all but the center's Newtonian one, and are used up. Momentum is kept,
/// so the mass inside an orbit recoils from the forces on all the rest.
HWY_INLINE bool pulls_to_kicks(const JacobiChain& chain, const Orbits& orbits, double duration,
                               const Rows& rows, Workings& workings) {
    const Input position(orbits.motion.position, rows);
    const Input relative(workings.relative.position, rows);
    const Output pulls(workings.pulls, rows);
    const Output kicks(workings.kicks, rows);
    const std::size_t sources = chain.others.sources();
    Vec3 all(0);
    bool outlasts_a_fall = false;
    for_blocks_in<Order::inward>(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
        const Vectors place = relative.load(tag, row);
        const auto squared = place.dot(place);
        const auto central = hn::IfThenZeroElse(
            squared == splat<Tag>(0), splat<Tag>(chain.central_gm) / (squared * hn::Sqrt(squared)));
        const Vectors acceleration = pulls.load(tag, row) - place * central;
        const auto over = hn::LoadU(tag, &orbits.over_distance[row]);
        const auto kepler = hn::LoadU(tag, &chain.mu[row]) * over * (over * over);
        outlasts_a_fall |=
            !hn::AllFalse(tag, kepler * splat<Tag>(duration * duration) > splat<Tag>(1));
        kicks.store(row, acceleration + position.load(tag, row) * kepler);
        if (row >= sources) return;
        pulls.store(row,
                    running_sums<Order::inward>(weighted(acceleration, &chain.weight[row]), all));
    });
    for_blocks(rows, [&]<class Tag>(Tag tag, std::size_t row) NEBULA_INLINED {
        const Vectors outside =
            pulls.load(tag, row).if_else(below(tag, row, sources), splat<Tag>(all));
        kicks.store(row, kicks.load(tag, row) + outside * hn::LoadU(tag, &chain.over_inside[row]));
    });
    return outlasts_a_fall;
}

/// As scatter(), for orbits that fit one vector. Whole vectors are stored, so that no load of them
/// has to wait.
template <class Tag>
HWY_INLINE void shuffle(const JacobiChain& chain, const Vectors<Tag>& relative, const Vec3& origin,
                        Vec3Rows& inertial) {
    const Tag tag;
    const hn::RebindToSigned<Tag> integers;
    const auto block_at = [&](std::size_t row) NEBULA_INLINED {
        const auto orbits = hn::LoadU(integers, &chain.orbit_of_row[row]);
        const auto from = hn::IndicesFromVec(tag, hn::Max(orbits, hn::Zero(integers)));
        const Vectors<Tag> found{hn::TableLookupLanes(relative.x, from),
                                 hn::TableLookupLanes(relative.y, from),
                                 hn::TableLookupLanes(relative.z, from)};
        const auto has_orbit = hn::RebindMask(tag, orbits > hn::Set(integers, -1));
        return (found.only_if(has_orbit) + splat<Tag>(origin))
            .only_if(below(tag, row, inertial.size()));
    };
    const Output output(inertial, {.stride = inertial.stride()});
    output.store(0, block_at(0));
    if (output.stride == lanes<Tag>) return;
    const auto [x, y, z] = block_at(lanes<Tag>);
    output.store(lanes<Tag>,
                 Vectors<hn::Half<Tag>>{hn::LowerHalf(x), hn::LowerHalf(y), hn::LowerHalf(z)});
}

/// Puts positions or velocities in their rows, given the center's own.
template <class Tag = Wide>
HWY_INLINE void scatter(const JacobiChain& chain, const Vec3Rows& relatives, const Vec3& origin,
                        const Rows& rows, Vec3Rows& inertial) {
    const Input relative(relatives, rows);
    if constexpr (lanes<Tag> == 2 * row_block) {
        if (rows.stride == lanes<Tag>)
            return shuffle(chain, relative.load(Tag(), 0), origin, inertial);
    }
    const std::size_t stride = inertial.stride();
    double* const x = inertial.data();
    const auto put = [&](std::size_t row, const Vec3& value) NEBULA_INLINED {
        x[row] = value.x;
        x[stride + row] = value.y;
        x[2 * stride + row] = value.z;
    };
    const Vec3 own = origin;
    put(chain.center, own);
    for (std::size_t orbit = 0; orbit < chain.rows.size(); ++orbit)
        put(chain.rows[orbit], own + Vec3(relative.x[orbit], relative.x[rows.stride + orbit],
                                          relative.x[2 * rows.stride + orbit]));
}

/// With the positions in the workings.
HWY_INLINE void place_inertial(const JacobiChain& chain, const Jacobi& jacobi, const Rows& rows,
                               Workings& workings, Motion& inertial) {
    const Vec3 drift =
        from_center(chain, jacobi.orbits.motion.velocity, rows, workings.relative.velocity);
    scatter(chain, workings.relative.position,
            jacobi.barycenter.position - workings.barycenter.position, rows, inertial.position);
    scatter(chain, workings.relative.velocity, jacobi.barycenter.velocity - drift, rows,
            inertial.velocity);
}

HWY_INLINE Rows all_rows(const JacobiChain& chain) {
    return {0, chain.mu.size(), chain.mu.size()};
}

}  // namespace

void from_center_kernel(const JacobiChain& chain, const Vec3Rows& orbits, Vec3Rows& relatives,
                        Vec3& barycenter) {
    barycenter = from_center(chain, orbits, all_rows(chain), relatives);
}

bool kicks_kernel(const JacobiChain& chain, const Orbits& orbits, double duration,
                  Workings& workings) {
    return pulls_to_kicks(chain, orbits, duration, all_rows(chain), workings);
}

void inertial_kernel(const JacobiChain& chain, const Jacobi& jacobi, Workings& workings,
                     Motion& inertial) {
    place_inertial(chain, jacobi, all_rows(chain), workings, inertial);
}

/// For a system that is one task, under plain gravity.
bool step_kernel(const JacobiChain& chain, const Jacobi& before, double duration, Jacobi& after,
                 Workings& workings, Motion& inertial) {
    return for_rows(all_rows(chain), [&](const Rows& rows) NEBULA_INLINED {
        Orbits& orbits = after.orbits;
        follow_conics(chain.mu.data(), before.orbits, workings.kicks, duration / 2, duration, rows,
                      orbits);
        workings.barycenter.position =
            from_center(chain, orbits.motion.position, rows, workings.relative.position);
        find_pulls(chain.others, workings.relative.position, rows, workings.pulls);
        const bool outlasts_a_fall = pulls_to_kicks(chain, orbits, duration, rows, workings);
        apply_kick(workings.kicks, duration / 2, rows, orbits.motion.velocity);
        place_inertial(chain, after, rows, workings, inertial);
        return outlasts_a_fall;
    });
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(from_center_kernel);
HWY_EXPORT(kicks_kernel);
HWY_EXPORT(inertial_kernel);
HWY_EXPORT(step_kernel);

JacobiChain::JacobiChain(const Gravity& gravity, std::span<const double> distances,
                         std::size_t row_count)
    : center(heaviest_source(gravity)), central_gm(gravity.gm[center]) {
    for (std::size_t row = 0; row < row_count; ++row) {
        if (row != center) rows.push_back(row);
    }
    std::ranges::stable_sort(std::span(rows).first(gravity.sources() - 1), {},
                             [&](std::size_t row) { return distances[row]; });
    orbit_of_row.resize(padded(row_count) + row_block, -1);
    for (std::size_t orbit = 0; orbit < rows.size(); ++orbit)
        orbit_of_row[rows[orbit]] = static_cast<std::int64_t>(orbit);
    if (gravity.relativity && gravity.relativity->source)
        speed_of_light = gravity.relativity->speed_of_light;
    if (gravity.has_corrections()) corrected = gravity;
    others.crowding = gravity.crowding;
    others.mobility.resize(padded(rows.size()));
    for (auto* values : {&weight, &mu, &share, &over_inside}) values->resize(padded(rows.size()));
    for (std::size_t orbit = 0; orbit < rows.size(); ++orbit) {
        const bool is_source = rows[orbit] < gravity.sources();
        const double inside = is_source && orbit > 0 ? mu[orbit - 1] : central_gm;
        if (is_source) others.gm.push_back(gravity.gm[rows[orbit]]);
        others.mobility[orbit] = 1;
        weight[orbit] = is_source ? others.gm.back() * gravity.mobility[center] : 0;
        mu[orbit] = inside + weight[orbit];
        share[orbit] = weight[orbit] / mu[orbit];
        over_inside[orbit] = 1 / inside;
    }
}

Jacobi JacobiChain::from_inertial(const Motion& inertial) const {
    Orbits orbits(rows.size());
    State barycenter;  // So far, and from the center.
    for (std::size_t orbit = 0; orbit < rows.size(); ++orbit) {
        const State own = inertial[rows[orbit]] - inertial[center];
        const bool is_source = orbit < others.sources();
        orbits.motion.set(orbit, is_source ? own - barycenter : own);
        if (is_source) barycenter = barycenter + orbits.motion[orbit] * share[orbit];
    }
    orbits.measure();
    return {std::move(orbits), inertial[center] + barycenter};
}

void JacobiChain::to_inertial(const Jacobi& jacobi, Workings& workings, Motion& inertial) const {
    HWY_DYNAMIC_DISPATCH(from_center_kernel)(*this, jacobi.orbits.motion.position,
                                             workings.relative.position,
                                             workings.barycenter.position);
    HWY_DYNAMIC_DISPATCH(inertial_kernel)(*this, jacobi, workings, inertial);
}

// The kicks take it that momentum is kept. Jacobi coordinates do not feel an acceleration that all
// share, so that of the center of mass is taken from each.
void JacobiChain::correct_pulls(Workings& workings) const {
    Motion motion(rows.size() + 1);
    motion.set(center, State{} - workings.barycenter);
    for (std::size_t orbit = 0; orbit < rows.size(); ++orbit)
        motion.set(rows[orbit], workings.relative[orbit] - workings.barycenter);
    Vec3Rows extra(motion.size());
    add_corrections(*corrected, motion.position, motion.velocity, extra);
    Vec3 shared = extra[center];
    for (std::size_t orbit = 0; orbit < others.sources(); ++orbit)
        shared += (extra[rows[orbit]] - shared) * share[orbit];
    for (std::size_t orbit = 0; orbit < rows.size(); ++orbit)
        workings.pulls.set(orbit, workings.pulls[orbit] + extra[rows[orbit]] - shared);
}

bool JacobiChain::find_kicks(const Orbits& orbits, double duration, Workings& workings) const {
    auto& [relative, barycenter, pulls, kicks] = workings;
    const auto from_center = HWY_DYNAMIC_DISPATCH(from_center_kernel);
    from_center(*this, orbits.motion.position, relative.position, barycenter.position);
    find_accelerations(others, relative.position, relative.velocity, pulls);
    if (speed_of_light || corrected)
        from_center(*this, orbits.motion.velocity, relative.velocity, barycenter.velocity);
    if (corrected) correct_pulls(workings);
    if (speed_of_light) {
        for (std::size_t orbit = 0; orbit < pulls.size(); ++orbit)
            pulls.set(orbit,
                      pulls[orbit] + post_newtonian(relative[orbit], central_gm, *speed_of_light));
    }
    return HWY_DYNAMIC_DISPATCH(kicks_kernel)(*this, orbits, duration, workings);
}

bool JacobiChain::step(const Jacobi& before, double duration, Jacobi& after, Workings& workings,
                       Motion& inertial) const {
    after.barycenter = {before.barycenter.position + before.barycenter.velocity * duration,
                        before.barycenter.velocity};
    if (mu.size() <= others.rows_per_task() && !speed_of_light && !corrected)
        return HWY_DYNAMIC_DISPATCH(step_kernel)(*this, before, duration, after, workings,
                                                 inertial);
    kick_and_follow_conics(mu, before.orbits, workings.kicks, duration / 2, duration, after.orbits);
    const bool outlasts_a_fall = find_kicks(after.orbits, duration, workings);
    Vec3Rows& velocity = after.orbits.motion.velocity;
    add_scaled(velocity, workings.kicks, duration / 2, velocity);
    HWY_DYNAMIC_DISPATCH(inertial_kernel)(*this, after, workings, inertial);
    return outlasts_a_fall;
}

}  // namespace nebula
#endif
