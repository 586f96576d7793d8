#include "simulation/analysis/escape.h"

#include <algorithm>

#include "orbit/elements.h"

namespace nebula {

EscapeJudge::EscapeJudge(const System& system, std::span<const State> states,
                         std::span<const std::size_t> massive)
    : system_(system), states_(states), massive_(massive) {
    if (massive.empty()) return;
    heaviest_ = std::ranges::max(massive, {}, [&](std::size_t i) { return system.bodies[i].mass; });
    for (const std::size_t body : massive) {
        if (body == heaviest_) continue;
        moment_ = moment_ + states[body] * system.bodies[body].gm;
        gm_ += system.bodies[body].gm;
    }
}

bool EscapeJudge::is_bound_to_heaviest(std::size_t body, const State& state) const {
    const Body& own = system_.bodies[body];
    return body == heaviest_ || own.pinned ||
           is_bound(state - states_[heaviest_], mutual_gm(own, system_.bodies[heaviest_]));
}

bool EscapeJudge::has_escaped(std::size_t body, const State& state, double direction) {
    if (massive_.empty()) return false;
    const Body& heaviest = system_.bodies[heaviest_];
    if (heaviest.gm == 0 || is_bound_to_heaviest(body, state)) return false;

    const double own_gm = system_.bodies[body].gm;
    const double others_gm = heaviest.gm + (gm_ - own_gm);
    const State center =
        heaviest.pinned
            ? states_[heaviest_]
            : (states_[heaviest_] * heaviest.gm + (moment_ - state * own_gm)) * (1 / others_gm);
    const State relative = state - center;
    const double gm = others_gm + (heaviest.pinned ? 0 : own_gm);
    if (is_bound(relative, gm) || dot(relative.position, relative.velocity) * direction <= 0)
        return false;
    const double distance = length(relative.position);
    return distance > 10 * heaviest.radius && is_beyond_the_rest(body, center.position, distance) &&
           distance > 10 * to_elements(relative, gm).periapsis();
}

bool EscapeJudge::is_beyond_the_rest(std::size_t body, const Vec3& center, double distance) {
    const Vec3& middle = states_[heaviest_].position;
    if (outermost_.empty()) {
        for (const std::size_t other : massive_)
            outermost_.emplace_back(length(states_[other].position - middle), other);
        std::ranges::sort(outermost_, std::greater());
    }
    const double offset = length(center - middle);
    for (const auto& [reach, other] : outermost_) {
        if (3 * (reach + offset) < distance) break;
        const bool stays = system_.bodies[other].mass > system_.bodies[body].mass ||
                           is_bound_to_heaviest(other, states_[other]);
        if (other != body && stays && 3 * length(states_[other].position - center) >= distance)
            return false;
    }
    return true;
}

}  // namespace nebula
