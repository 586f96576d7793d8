// Ships: their own steps, and their plans.
#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/run/simulation.h"
#include "simulation/run/touchdown.h"

namespace nebula {

void Simulation::launch_ship(std::size_t body) {
    Body& given = system_.bodies[body];
    slots_[body] = first_ship_slot + ships_.size();
    ships_.push_back({.body = body,
                      .follower = {given.state, time(), false},
                      .paid_until = time(),
                      .is_piloted = given.landing_speed || given.throttle != Vec3(0)});
    if (const auto perch = std::exchange(given.perch, std::nullopt)) {
        const auto host = std::ranges::find(system_.bodies, perch->on, &Body::name);
        if (host != system_.bodies.end() && host->can_be_landed_on())
            set_down(ships_.back(), static_cast<std::size_t>(host - system_.bodies.begin()),
                     perch->direction);
    }
}

const Simulation::Ship* Simulation::ship_of(std::size_t body) const {
    return is_alive(body) && slots_[body] >= first_ship_slot
               ? &ships_[slots_[body] - first_ship_slot]
               : nullptr;
}

Simulation::Ship& Simulation::movable_ship(std::size_t body) {
    if (!is_alive(body)) throw InputError(quote(name(body)) + " has been destroyed");
    if (slots_[body] < first_ship_slot)
        throw InputError(quote(name(body)) + " is no ship that can move");
    return ships_[slots_[body] - first_ship_slot];
}

void Simulation::add_maneuver(const Maneuver& maneuver) {
    Ship& ship = movable_ship(find_body(system_, maneuver.settings.ship));
    // Its current step must not pass the burn.
    const auto* at = std::get_if<double>(&maneuver.settings.at);
    const bool is_clear =
        at != nullptr && *at >= ship.span().end && !maneuver.settings.acceleration;
    if (ship.plan.is_empty() && !is_clear) restart_ship(ship, Vec3(0));
    ship.plan.add(maneuver);
}

bool Simulation::cancel_maneuver(std::size_t number) {
    for (Ship& ship : ships_) {
        const std::vector<Maneuver>& planned = ship.plan.maneuvers();
        const auto found = std::ranges::find(planned, number, &Maneuver::number);
        if (found == planned.end()) continue;
        if (found == planned.begin()) {
            pay_for_throttle(ship);
            if (auto& budget = system_.bodies[ship.body].delta_v_budget)
                *budget += ship.plan.unspent(time());
            if (ship.plan.is_burning()) account_for(ship, -1);
            // The next one may begin within its current step.
            restart_ship(ship, Vec3(0));
        }
        ship.plan.remove(static_cast<std::size_t>(found - planned.begin()));
        return true;
    }
    return false;
}

void Simulation::restart_ship(Ship& ship, const Vec3& added_velocity) {
    if (ship.rest && added_velocity != Vec3(0)) return take_off(ship, added_velocity);
    if (ship.rest) {
        ship.rest->span = {time(), time()};
        return;
    }
    ship.follower = {state(ship.body) + State{Vec3(0), added_velocity}, time(), false};
    std::erase_if(strikes_, [&](const Event& strike) { return strike.body == ship.body; });
}

void Simulation::forget_ships(std::optional<std::size_t> but) {
    if (bodies_.empty() && !but) return;
    for (Ship& ship : ships_) {
        if (ship.body == but || !is_alive(ship.body)) continue;
        restart_ship(ship, Vec3(0));
        ship.plan = FlightPlan(ship.body);
        slots_[ship.body] = gone;
        heirs_[ship.body] = but.value_or(bodies_.empty() ? 0 : bodies_.front());
    }
    if (!but && gravity_.sources() > 0) ships_.clear();
}

void Simulation::forget_plans() {
    for (Ship& ship : ships_) ship.plan = FlightPlan(ship.body);
}

Hierarchy Simulation::hierarchy() const {
    std::vector<double> masses(system_.bodies.size());
    for (const std::size_t body : std::span(bodies_).first(gravity_.sources()))
        masses[body] = system_.bodies[body].mass;
    Hierarchy made(masses);
    made.update([&](std::size_t body) { return state(body).position; });
    return made;
}

Center Simulation::center_for(std::size_t body) const {
    const Hierarchy now = hierarchy();
    const Vec3 position = state(body).position;
    const auto primary = now.primary(body, position);
    if (!primary) return {};
    std::vector<State> states(system_.bodies.size());
    for (std::size_t rank = 0; rank < now.count(); ++rank)
        states[now.body_at(rank)] = state(now.body_at(rank));
    return Companions(system_, now, states).center_for(body, position, *primary);
}

std::optional<std::size_t> Simulation::reference_for(std::size_t ship,
                                                     const ManeuverSettings& maneuver) const {
    return maneuver.relative_to ? heir(find_body(system_, *maneuver.relative_to))
                                : hierarchy().primary(ship, state(ship).position);
}

bool Simulation::has_plan(std::size_t body) const {
    const Ship* ship = ship_of(body);
    return ship != nullptr && !ship->plan.is_empty() && !is_waiting(*ship);
}

bool Simulation::is_waiting(const Ship& ship) const {
    return ship.plan.awaits_apsis() && (ship.rest || is_throttling(ship));
}

std::span<const Maneuver> Simulation::plan_of(std::size_t body) const {
    const Ship* ship = ship_of(body);
    return ship != nullptr ? ship->plan.maneuvers() : std::span<const Maneuver>();
}

std::optional<double> Simulation::next_burn(std::size_t body) const {
    if (!has_plan(body)) return std::nullopt;
    const auto& burn = ship_of(body)->plan.burn();
    return burn ? std::optional(burn->start) : std::nullopt;
}

Names Simulation::burning_ships() const {
    Names burning;
    for (const Ship& ship : ships_) {
        if (ship.plan.is_burning() || ship.is_piloted) burning.push_back(name(ship.body));
    }
    return burning;
}

/// What an engine adds is no error of the integrator's.
void Simulation::account_for(const Ship& ship, double sign) {
    if (energy_.has_lone_source() && !ship.is_piloted)
        energy_.take_out(sign * specific_energy(system_, state(ship.body) - state(bodies_[0]),
                                                system_.bodies[bodies_[0]])
                                    .total);
}

void Simulation::work_plans(const Progress& progress, bool may_search) {
    for (Ship& ship : ships_) {
        FlightPlan& plan = ship.plan;
        if (is_throttling(ship) && time() >= time_of_last_drop(ship)) {
            set_throttle(ship.body, Vec3(0), system_.bodies[ship.body].throttle_frame);
            ship_events_.push_back({time(), EventKind::budget_spent, ship.body, ship.body,
                                    state(ship.body), state(ship.body)});
        }
        while (direction_ > 0 && !plan.is_empty() && !is_waiting(ship)) {
            try {
                if (!plan.burn() && !may_search && plan.needs_search()) break;
                if (!plan.burn()) plan.schedule(*this, progress);
                if (!plan.is_burning() && time() >= plan.burn()->start) {
                    pay_for_throttle(ship);
                    const Vec3 impulse =
                        plan.ignite(*this, system_.bodies[ship.body].delta_v_budget, reports_);
                    account_for(ship, 1);
                    restart_ship(ship, impulse);
                }
            } catch (const InputError& error) {
                plan.leave_out(0, time(), error.what(), reports_);
                continue;
            }
            if (time() < plan.burn()->end) break;
            restart_ship(ship, Vec3(0));
            account_for(ship, -1);
            plan.finish();
        }
    }
}

void Simulation::step_ship(Ship& ship) {
    const std::span<const std::size_t> sources = std::span(bodies_).first(gravity_.sources());
    std::vector<State> states(sources.size());
    for (std::size_t row = 0; row < states.size(); ++row) states[row] = state(sources[row]);
    const auto& burn = ship.plan.burn();
    double duration = HUGE_VAL;
    double stop = limit();
    if (burn && direction_ > 0) stop = std::min(stop, burn->lit ? burn->end : burn->start);
    Follower::Thrust thrust;
    if (ship.plan.is_burning() && direction_ > 0) {
        duration = std::max((burn->end - burn->start) / 16, 1e-14 * std::abs(time()));
        thrust = ship.plan.thrust(
            burn->reference ? std::optional(slots_[heir(*burn->reference)]) : std::nullopt,
            system_.bodies[ship.body].orientation, pole_of(system_, burn->reference));
    }
    if (is_throttling(ship)) {
        stop = std::min(stop, time_of_last_drop(ship));
        add_throttle(ship, thrust, duration);
    }
    if (system_.bodies[ship.body].landing_speed) {
        const State own = state(ship.body);
        const Vec3 push = thrust ? thrust(own, states.data()) : Vec3(0);
        if (ship.rest && stays_down(ship, push, stop)) return;
        for (std::size_t row = 0; row < states.size(); ++row) {
            if (!meets_ground(ship.body, sources[row])) continue;
            duration = std::min(duration,
                                std::max(longest_step_near(system_.bodies[sources[row]],
                                                           system_.bodies[ship.body].radius,
                                                           own - states[row], length(push), time()),
                                         1e-14 * std::abs(time())));
        }
    }
    const Hurry hurry = ship.follower.find_hurry(gravity_, states);
    const double coasting = hurry.rate_squared > 0 ? ship.follower.next_duration(hurry) : HUGE_VAL;
    if (is_too_short(coasting, time()))
        return strikes_.push_back(meeting(ship.body, sources[hurry.other], time()));
    duration = std::min(duration, coasting);
    // Two even steps to the stop, rather than a full one and a sliver.
    const double left = std::abs(stop - time());
    const double end = left <= duration ? stop : time() + std::min(duration, left / 2) * direction_;
    add_swarm_pull(ship, end, thrust);
    ship.follower.advance_to(end, {gravity_, integrator_, step_}, thrust);
    if (ship.follower.end() != limit()) ++steps_taken_;
    if (ships_pass_through_) return;
    if (const auto strike = find_impact(ship.body, sources)) strikes_.push_back(*strike);
}

double Simulation::step_ships() {
    double known = limit();
    for (Ship& ship : ships_) {
        if (!is_alive(ship.body)) continue;
        const auto is_own = [&](const Event& strike) { return strike.body == ship.body; };
        if (ship.span().end == time() && limit() != time() &&
            std::ranges::none_of(strikes_, is_own))
            step_ship(ship);
        const double end = span(ship.body).end;
        if (reaches(known, end)) known = end;
    }
    return known;
}

void Simulation::visit_ships(StateVisitor& visitor) {
    for (Ship& ship : ships_) {
        if (!is_alive(ship.body)) continue;
        ship.follower.visit(visitor);
        if (auto& budget = system_.bodies[ship.body].delta_v_budget) visitor.number(*budget);
        FlightPlan::Burn burn = ship.plan.burn().value_or(FlightPlan::Burn{});
        double stage = !ship.plan.burn() ? 0 : burn.lit ? 2 : 1;
        // By its row, which is the same in a snapshot.
        double row = burn.reference ? static_cast<double>(slots_[heir(*burn.reference)]) : -1;
        for (double* number : {&stage, &row, &burn.start, &burn.end, &burn.fixed.x, &burn.fixed.y,
                               &burn.fixed.z, &burn.push.x, &burn.push.y, &burn.push.z})
            visitor.number(*number);
        burn.lit = stage == 2;
        burn.reference = row >= 0 && row < static_cast<double>(gravity_.sources())
                             ? std::optional(bodies_[static_cast<std::size_t>(row)])
                             : std::nullopt;
        ship.plan.restore(stage > 0 ? std::optional(burn) : std::nullopt);
        if (system_.bodies[ship.body].throttle != Vec3(0)) visitor.number(ship.paid_until);
        if (!ship.rest) continue;
        Rest rest = *ship.rest;
        for (double* number : {&rest.direction.x, &rest.direction.y, &rest.direction.z,
                               &rest.span.start, &rest.span.end})
            visitor.number(*number);
        set_down(ship, rest.host, rest.direction);
        ship.rest->span = rest.span;
    }
}

}  // namespace nebula
