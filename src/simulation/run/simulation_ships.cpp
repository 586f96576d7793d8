// Ships: their own steps, and their plans.
#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/run/simulation.h"

namespace nebula {

void Simulation::launch_ships() {
    for (std::size_t body = 0; body < system_.bodies.size(); ++body) {
        const Body& ship = system_.bodies[body];
        if (ship.kind != BodyKind::ship || ship.pinned || ship.mass > 0) continue;
        slots_[body] = first_ship_slot + ships_.size();
        ships_.push_back({.body = body, .follower = {ship.state, time(), false}});
    }
    for (const Maneuver& maneuver : std::exchange(system_.maneuvers, {})) add_maneuver(maneuver);
}

void Simulation::add_maneuver(const Maneuver& maneuver) {
    const std::size_t body = find_body(system_, maneuver.settings.ship);
    if (!is_alive(body)) throw InputError(quote(name(body)) + " has been destroyed");
    if (slots_[body] < first_ship_slot)
        throw InputError(quote(name(body)) + " is no ship that can move");
    Ship& ship = ships_[slots_[body] - first_ship_slot];
    // Its current step must not pass the burn.
    const auto* at = std::get_if<double>(&maneuver.settings.at);
    const bool is_clear =
        at != nullptr && *at >= ship.follower.end() && !maneuver.settings.acceleration;
    if (ship.plan.is_empty() && !is_clear) restart_ship(ship, Vec3(0));
    ship.plan.add(maneuver);
}

void Simulation::restart_ship(Ship& ship, const Vec3& added_velocity) {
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
    return is_alive(body) && slots_[body] >= first_ship_slot &&
           !ships_[slots_[body] - first_ship_slot].plan.is_empty();
}

std::optional<double> Simulation::next_burn(std::size_t body) const {
    if (!has_plan(body)) return std::nullopt;
    const auto& burn = ships_[slots_[body] - first_ship_slot].plan.burn();
    return burn ? std::optional(burn->start) : std::nullopt;
}

Names Simulation::burning_ships() const {
    Names burning;
    for (const Ship& ship : ships_) {
        if (ship.plan.is_burning()) burning.push_back(name(ship.body));
    }
    return burning;
}

/// What an engine adds is no error of the integrator's.
void Simulation::account_for(const Ship& ship, double sign) {
    if (energy_.has_lone_source())
        energy_.take_out(sign * specific_energy(system_, state(ship.body) - state(bodies_[0]),
                                                system_.bodies[bodies_[0]])
                                    .total);
}

void Simulation::work_plans(const Progress& progress, bool may_search) {
    for (Ship& ship : ships_) {
        FlightPlan& plan = ship.plan;
        while (direction_ > 0 && !plan.is_empty()) {
            try {
                if (!plan.burn() && !may_search && plan.needs_search()) break;
                if (!plan.burn()) plan.schedule(*this, progress);
                if (!plan.is_burning() && time() >= plan.burn()->start) {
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
    const Hurry hurry = ship.follower.find_hurry(gravity_, states);
    double duration = hurry.rate_squared > 0 ? ship.follower.next_duration(hurry) : HUGE_VAL;
    if (is_too_short(duration, time()))
        return strikes_.push_back(meeting(ship.body, sources[hurry.other], time()));
    const auto& burn = ship.plan.burn();
    double stop = limit();
    if (burn && direction_ > 0) stop = std::min(stop, burn->lit ? burn->end : burn->start);
    Follower::Thrust thrust;
    if (ship.plan.is_burning() && direction_ > 0) {
        duration =
            std::min(duration, std::max((burn->end - burn->start) / 16, 1e-14 * std::abs(time())));
        thrust = ship.plan.thrust(
            burn->reference ? std::optional(slots_[heir(*burn->reference)]) : std::nullopt,
            system_.bodies[ship.body].orientation);
    }
    // Two even steps to the stop, rather than a full one and a sliver.
    const double left = std::abs(stop - time());
    ship.follower.advance_to(
        left <= duration ? stop : time() + std::min(duration, left / 2) * direction_,
        {gravity_, integrator_, step_}, thrust);
    if (ship.follower.end() != limit()) ++steps_taken_;
    if (system_.collisions == Collisions::none || ships_pass_through_) return;
    if (const auto strike = find_impact(ship.body, sources)) strikes_.push_back(*strike);
}

double Simulation::step_ships() {
    double known = limit();
    for (Ship& ship : ships_) {
        if (!is_alive(ship.body)) continue;
        const auto is_own = [&](const Event& strike) { return strike.body == ship.body; };
        if (ship.follower.end() == time() && limit() != time() &&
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
    }
}

}  // namespace nebula
