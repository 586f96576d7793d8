// A ship's throttle, which pushes beside its plan.
#include <algorithm>

#include "simulation/run/simulation.h"

namespace nebula {

bool Simulation::is_throttling(const Ship& ship) const {
    return direction_ > 0 && is_alive(ship.body) && system_.bodies[ship.body].throttle != Vec3(0);
}

double Simulation::time_of_last_drop(const Ship& ship) const {
    const Body& body = system_.bodies[ship.body];
    return ship.paid_until + body.delta_v_budget.value_or(HUGE_VAL) / length(body.throttle);
}

/// It is paid for only when something changes, so that no look at the clock rounds it.
std::optional<double> Simulation::budget_left(std::size_t body) const {
    const Body& own = system_.bodies[body];
    const Ship* ship = ship_of(body);
    if (!own.delta_v_budget || ship == nullptr || !is_throttling(*ship)) return own.delta_v_budget;
    if (time() >= time_of_last_drop(*ship)) return 0;
    return std::max(*own.delta_v_budget - length(own.throttle) * (time() - ship->paid_until), 0.0);
}

void Simulation::pay_for_throttle(Ship& ship) {
    system_.bodies[ship.body].delta_v_budget = budget_left(ship.body);
    ship.paid_until = time();
}

void Simulation::set_throttle(std::size_t body, const Vec3& acceleration, ManeuverFrame frame) {
    Ship& ship = movable_ship(body);
    Body& own = system_.bodies[body];
    const Vec3 push = budget_left(body) == 0 ? Vec3(0) : acceleration;
    const bool turns = std::exchange(own.throttle_frame, frame) != frame && push != Vec3(0);
    if (push == own.throttle && !turns) return;
    pay_for_throttle(ship);
    own.throttle = push;
    ship.plan.forget_apsis();
    restart_ship(ship, Vec3(0));
    if (!std::exchange(ship.is_piloted, true) && energy_.has_lone_source()) reset_energy();
}

void Simulation::turn_ship(std::size_t body, const Vec3& orientation) {
    Ship& ship = movable_ship(body);
    Body& own = system_.bodies[body];
    if (std::exchange(own.orientation, orientation) == orientation) return;
    if ((is_throttling(ship) && own.throttle_frame == ManeuverFrame::ship) ||
        (ship.plan.is_burning() &&
         ship.plan.maneuvers().front().settings.frame == ManeuverFrame::ship))
        restart_ship(ship, Vec3(0));
}

/// For the ship's next step, which must be short where the frame turns.
void Simulation::add_throttle(const Ship& ship, Follower::Thrust& thrust, double& duration) const {
    const Body& body = system_.bodies[ship.body];
    const bool is_fixed =
        body.throttle_frame == ManeuverFrame::world || body.throttle_frame == ManeuverFrame::ship;
    const std::optional<std::size_t> reference = is_fixed    ? std::nullopt
                                                 : ship.rest ? ship.rest->host
                                                             : reference_for(ship.body, {});
    if (reference) {
        const auto [r, v] = state(ship.body) - state(*reference);
        const double crossing = std::sqrt(length(r) / length(body.throttle));
        duration = std::min(duration, std::max(std::clamp(0.1 * length(v) / length(body.throttle),
                                                          1e-3 * crossing, 0.05 * crossing),
                                               1e-14 * std::abs(time())));
    }
    thrust = [&body, planned = std::move(thrust), row = reference ? slots_[*reference] : gone,
              pole = pole_of(system_, reference)](const State& state, const State* sources) {
        const Vec3 push =
            push_in(body.throttle_frame, body.throttle, row != gone ? state - sources[row] : state,
                    body.orientation, pole);
        return planned ? planned(state, sources) + push : push;
    };
}

}  // namespace nebula
