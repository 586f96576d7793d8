// Ships that meet the true ground: coming down, standing, and taking off.
#include <algorithm>

#include "simulation/run/contact.h"
#include "simulation/run/simulation.h"
#include "simulation/run/touchdown.h"

namespace nebula {

std::optional<std::size_t> Simulation::landed_on(std::size_t body) const {
    const Ship* ship = ship_of(body);
    return ship != nullptr && ship->rest ? std::optional(ship->rest->host) : std::nullopt;
}

bool Simulation::meets_ground(std::size_t body, std::size_t source) const {
    return !ships_pass_through_ && ship_of(body) != nullptr && system_.bodies[body].landing_speed &&
           system_.bodies[source].can_be_landed_on();
}

std::optional<Event> Simulation::find_touchdown(std::size_t body, std::size_t source,
                                                const Span& span) const {
    const Body& planet = system_.bodies[source];
    const auto relative = [&](double time) {
        return state_at(body, time) - state_at(source, time);
    };
    const auto time =
        first_touch(planet, system_.bodies[body].radius, span.start, span.end, relative,
                    touching_distance(0, state_at(body, span.start).position, Vec3(0)));
    if (!time) return std::nullopt;
    Event touch = impact_of(body, source, *time);
    touch.ground_speed =
        length(planet.to_own_frame(touch.state - touch.other_state, *time).velocity);
    if (touch.ground_speed <= system_.bodies[body].landing_speed) {
        touch.kind = EventKind::landing;
        touch.fate = Fate::landed;
    }
    return touch;
}

void Simulation::set_down(Ship& ship, std::size_t host, const Vec3& direction) {
    const Body& planet = system_.bodies[host];
    ship.rest = {host,
                 direction,
                 surface_radius(planet, direction) / planet.radius,
                 system_.bodies[ship.body].radius,
                 {time(), time()}};
}

void Simulation::land(const Event& landing) {
    Ship& ship = movable_ship(landing.body);
    const Vec3 point = system_.bodies[landing.other]
                           .to_own_frame(landing.state - landing.other_state, landing.time)
                           .position;
    set_down(ship, landing.other, point == Vec3(0) ? Vec3(0, 0, 1) : normalize(point));
    ship.plan.forget_apsis();
    ship_events_.push_back(landing);
}

void Simulation::take_off(Ship& ship, const Vec3& added_velocity) {
    const State standing = state(ship.body);
    ship_events_.push_back({.time = time(),
                            .kind = EventKind::takeoff,
                            .body = ship.body,
                            .other = ship.rest->host,
                            .state = standing,
                            .other_state = state(ship.rest->host),
                            .ground_speed = length(added_velocity)});
    ship.follower = {standing + State{Vec3(0), added_velocity}, time(), false};
    ship.rest.reset();
}

/// Until `stop`, unless the push lifts it. As the planet turns, the same push may do so later.
bool Simulation::stays_down(Ship& ship, const Vec3& push, double stop) {
    const Body& planet = system_.bodies[ship.rest->host];
    const bool pushes = push != Vec3(0);
    if (pushes && lifts_off(planet, state(ship.body) - state(ship.rest->host), push, time())) {
        take_off(ship, Vec3(0));
        return false;
    }
    // Short enough for its path to be drawn, too.
    const double later = time() + direction_ * std::abs(planet.spin.period) / (pushes ? 360 : 16);
    ship.rest->span = {time(), later == time() || reaches(later, stop) ? stop : later};
    return true;
}

/// They fly on from where they stood, into whatever is there now.
void Simulation::release_ships_on(std::size_t host) {
    for (Ship& ship : ships_) {
        if (landed_on(ship.body) != host) continue;
        ship.follower = {state(ship.body), time(), false};
        ship.rest.reset();
    }
}

State Simulation::state_at_rest(const Rest& rest, double time) const {
    const Body& planet = system_.bodies[rest.host];
    return state_at(rest.host, time) +
           planet.from_own_frame(
               {rest.direction * (rest.surface * planet.radius + rest.hull), Vec3(0)}, time);
}

}  // namespace nebula
