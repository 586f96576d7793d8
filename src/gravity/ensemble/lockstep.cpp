#include "gravity/ensemble/lockstep.h"

#include "gravity/ensemble/lane_state.h"

namespace nebula {
namespace {

/// With more rows, one system fills the vectors well enough by itself.
constexpr std::size_t most_lane_rows = 32;

LaneState::Moment empty_moment(std::size_t bodies) {
    constexpr std::size_t width = Lockstep::width;
    return {Orbits(bodies * width), Vec3Rows(bodies * width), Motion((bodies + 1) * width),
            Vec3Rows(width)};
}

}  // namespace

LaneState::LaneState(std::size_t body_count, std::size_t source_count)
    : bodies(body_count),
      sources(source_count),
      drift(Lockstep::width),
      moments{empty_moment(bodies), empty_moment(bodies)},
      pulls(bodies * Lockstep::width),
      scratch((bodies + 1) * (sources + 1) * Lockstep::width) {
    for (Column* column : {&gm, &mobility, &radii, &weight, &mu, &share, &over_inside, &central_gm})
        column->resize((bodies + 1) * Lockstep::width);
}

bool Lockstep::suits(const Gravity& gravity, const Integrator& integrator, const Step& step) {
    const auto* leapfrog = std::get_if<Leapfrog>(&integrator);
    return gravity.is_plain() && step.after.size() > 1 && step.after.size() <= most_lane_rows &&
           (leapfrog != nullptr ? leapfrog->scheme_ == Leapfrog::Scheme::kick_drift_kick
                                : std::holds_alternative<WisdomHolman>(integrator));
}

bool Lockstep::are_alike(const Copy& a, const Copy& b) {
    const auto form = [](const Copy& copy) {
        return std::tuple(copy.integrator.index(), copy.gravity.sources(), copy.step.after.size(),
                          copy.step.duration, copy.proximity != nullptr);
    };
    return form(a) == form(b);
}

void Lockstep::load(const Copy& copy, std::size_t lane, LaneState& state) {
    LaneState::Moment& now = state.moments[0];
    const auto radius = [&](std::size_t row) {
        return copy.proximity != nullptr ? copy.proximity->radius(row) : 0;
    };
    const auto* map = std::get_if<WisdomHolman>(&copy.integrator);
    const Gravity& gravity = map != nullptr ? map->chain_.others : copy.gravity;
    for (std::size_t body = 0, at = lane; body < state.bodies; ++body, at += width) {
        state.gm[at] = body < state.sources ? gravity.gm[body] : 0;
        state.mobility[at] = gravity.mobility[body];
        if (map == nullptr) {
            state.radii[at] = radius(body);
            now.orbits.motion.set(at, copy.step.after[body]);
            now.kicks.set(at, std::get<Leapfrog>(copy.integrator).acceleration_[body]);
            continue;
        }
        const JacobiChain& chain = map->chain_;
        state.radii[at] = radius(chain.rows[body]);
        state.weight[at] = chain.weight[body];
        state.mu[at] = chain.mu[body];
        state.share[at] = chain.share[body];
        state.over_inside[at] = chain.over_inside[body];
        now.orbits.motion.set(at, map->after_.orbits.motion[body]);
        now.orbits.distance[at] = map->after_.orbits.distance[body];
        now.orbits.over_distance[at] = map->after_.orbits.over_distance[body];
        now.kicks.set(at, map->workings_.kicks[body]);
        now.relative.set(at, copy.step.after[chain.rows[body]] - copy.step.after[chain.center]);
    }
    if (map == nullptr) return;
    state.radii[state.bodies * width + lane] = radius(map->chain_.center);
    state.central_gm[lane] = map->chain_.central_gm;
    now.traveled.set(lane, map->after_.barycenter.position);
    state.drift.set(lane, map->after_.barycenter.velocity);
}

void Lockstep::store(const LaneState& state, std::size_t lane, const Copy& copy) {
    const LaneState::Moment& now = state.moments[0];
    auto* map = std::get_if<WisdomHolman>(&copy.integrator);
    Motion& motion = map != nullptr ? map->after_.orbits.motion : copy.step.after;
    Vec3Rows& kicks =
        map != nullptr ? map->workings_.kicks : std::get<Leapfrog>(copy.integrator).acceleration_;
    for (std::size_t body = 0, at = lane; body < state.bodies; ++body, at += width) {
        motion.set(body, now.orbits.motion[at]);
        kicks.set(body, now.kicks[at]);
    }
    if (map == nullptr) return;
    map->after_.orbits.measure();
    map->after_.barycenter.position = now.traveled[lane];
    map->chain_.to_inertial(map->after_, map->workings_, copy.step.after);
    map->true_before_.reset();
    map->true_after_.reset();
    map->kept_center_.reset();
}

std::vector<std::size_t> Lockstep::advance(std::span<const Copy> copies, std::size_t steps) {
    const Copy& first = copies.front();
    const bool maps = std::holds_alternative<WisdomHolman>(first.integrator);
    const std::size_t centers = maps ? 1 : 0;
    LaneState state(first.step.after.size() - centers, first.gravity.sources() - centers);
    state.duration = first.step.duration;
    state.collides = first.proximity != nullptr;
    // Spare lanes repeat a copy, so that they meet no number that is slow to work with.
    for (std::size_t lane = 0; lane < width; ++lane)
        load(copies[lane < copies.size() ? lane : 0], lane, state);
    std::fill_n(state.wanted.begin(), copies.size(), 1);

    std::vector<std::size_t> taken(copies.size());
    for (std::size_t done = 0; std::ranges::count(state.wanted, 1) > 0; ++done) {
        done += (maps ? wisdom_holman_in_lanes : leapfrog_in_lanes)(state, steps - done);
        for (std::size_t lane = 0; lane < copies.size(); ++lane) {
            if (state.wanted[lane] == 0 || (done < steps && state.doubts[lane] == 0)) continue;
            store(state, lane, copies[lane]);
            state.wanted[lane] = 0;
            taken[lane] = done;
        }
        std::swap(state.moments[0], state.moments[1]);
    }
    return taken;
}

}  // namespace nebula
