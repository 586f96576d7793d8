#include "gravity/integrators/follower.h"

#include "gravity/forces/corrections.h"
#include "gravity/plain_gravity.h"

#include <utility>

namespace nebula {
namespace {

using Triple = std::array<double, 3>;

Triple triple(const Vec3& v) {
    return {v.x, v.y, v.z};
}
Vec3 vec(const Triple& t) {
    return {t[0], t[1], t[2]};
}

Vec3 acceleration_of(const State& state, const Gravity& gravity, const State* sources) {
    Vec3 sum = plain::pull_at(state.position, gravity.gm, sources);
    for (const Bulge& bulge : gravity.bulges)
        sum += bulge_pull(bulge, state.position - sources[bulge.source].position) *
               gravity.gm[bulge.source];
    if (!gravity.relativity || !gravity.relativity->source) return sum;
    const std::size_t source = *gravity.relativity->source;
    return sum + post_newtonian(state - sources[source], gravity.gm[source],
                                gravity.relativity->speed_of_light);
}

}  // namespace

State Follower::state_at(double time) const {
    if (time == end_) return after_;
    return time == start_ ? before_
                          : scheme_.state_at(before_, 0, 1, (time - start_) / (end_ - start_));
}

Hurry Follower::find_hurry(const Gravity& gravity, std::span<const State> sources) const {
    Hurry hurry;
    for (std::size_t source = 0; source < sources.size() && !pinned_; ++source) {
        const double rate = radau::rate_squared(sources[source] - after_, gravity.gm[source]);
        if (rate > hurry.rate_squared) hurry = {rate, 0, source};
    }
    return hurry;
}

void Follower::advance_to(double end, const Leaders& leaders, const Thrust& thrust) {
    start_ = std::exchange(end_, end);
    before_ = after_;
    const double duration = end_ - start_;
    const std::size_t count = pinned_ ? 0 : leaders.gravity.sources();
    std::vector<State> sources(radau::nodes.size() * count);
    for (std::size_t node = 0; node < radau::nodes.size(); ++node) {
        // From the leaders' start, since an absolute time would round off millimeters of their
        // path.
        const double elapsed = (start_ - leaders.step.start) + radau::nodes[node] * duration;
        const auto read = [&]<class Method>(const Method& method) {
            for (std::size_t row = 0; row < count; ++row) {
                if constexpr (std::is_same_v<Method, GaussRadau>) {
                    sources[node * count + row] =
                        method.state_at_share(leaders.step, row, elapsed / leaders.step.duration);
                } else {
                    sources[node * count + row] = method.state_at(
                        leaders.gravity, leaders.step, row, leaders.step.start + elapsed);
                }
            }
        };
        std::visit(read, leaders.integrator);
    }
    std::vector<PostNewtonianField> fields;
    for (std::size_t first = 0; leaders.gravity.has_full_relativity() && first < sources.size();
         first += count) {
        Motion motion(count);
        for (std::size_t row = 0; row < count; ++row) motion.set(row, sources[first + row]);
        fields.emplace_back(leaders.gravity, motion.position, motion.velocity);
    }
    Triple position{};
    Triple velocity{};
    Triple acceleration{};
    Scheme::Scratch scratch{};
    scheme_.advance(
        triple(before_.position).data(), triple(before_.velocity).data(), duration,
        leaders.gravity.relativity || thrust,
        {position.data(), velocity.data(), acceleration.data()}, scratch, [&](std::size_t node) {
            const State state{vec(position), vec(velocity)};
            const State* others = sources.data() + node * count;
            Vec3 pull = count == 0 ? Vec3(0) : acceleration_of(state, leaders.gravity, others);
            if (!fields.empty()) pull += fields[node].on(state);
            acceleration = triple(thrust ? pull + thrust(state, others) : pull);
        });
    after_ = {vec(position), vec(velocity)};
}

void Follower::visit(StateVisitor& visitor) {
    visitor.number(start_);
    visitor.number(end_);
    for (Vec3* v : {&before_.position, &before_.velocity, &after_.position, &after_.velocity}) {
        for (double* component : {&v->x, &v->y, &v->z}) visitor.number(*component);
    }
    scheme_.visit(visitor);
}

}  // namespace nebula
