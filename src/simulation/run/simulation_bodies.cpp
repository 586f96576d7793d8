// Adding, changing and removing bodies during a run.
#include <algorithm>

#include "core/text.h"
#include "simulation/run/simulation.h"

namespace nebula {
namespace {

auto what_moves(const Body& body) {
    return std::tie(body.kind, body.mass, body.gm, body.radius, body.pinned, body.rogue, body.rigid,
                    body.j2, body.spin, body.landing_speed, body.throttle_frame, body.ground);
}

}  // namespace

/// For a body that is not there yet. The belts' particles move up by one.
void Simulation::add_number() {
    const std::size_t count = system_.bodies.size();
    for (std::size_t& body : bodies_) body += body != gone && body >= count ? 1 : 0;
    for (auto* events : {&strikes_, &impacts_}) {
        for (Event& event : *events) event.body += event.body >= count ? 1 : 0;
    }
    slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(count), gone);
    heirs_.push_back(0);
    system_.bodies.emplace_back();
}

void Simulation::drop_ship(std::size_t body) {
    if (ship_of(body) != nullptr) slots_[body] = gone;
    std::erase_if(ships_, [&](const Ship& ship) { return !is_alive(ship.body); });
    std::erase_if(strikes_, [&](const Event& strike) { return strike.body == body; });
    number_ships();
}

/// In the order of their bodies, as a checkpoint has them.
void Simulation::number_ships() {
    std::ranges::sort(ships_, {}, &Ship::body);
    for (std::size_t i = 0; i < ships_.size(); ++i) slots_[ships_[i].body] = first_ship_slot + i;
}

/// The living bodies that are no ships, and `also` unless that is `gone`.
void Simulation::lay_out_living(const std::function<State(std::size_t)>& state_of,
                                std::size_t also) {
    std::vector<std::size_t> living;
    for (std::size_t body = 0; body < slots_.size(); ++body) {
        if (body == also || slots_[body] < first_ship_slot) living.push_back(body);
    }
    std::ranges::stable_partition(living, [&](std::size_t body) {
        return body < system_.bodies.size() && system_.bodies[body].mass > 0;
    });
    lay_out(std::move(living), state_of);
}

bool Simulation::is_placed_as(std::size_t number, const Body& body) const {
    const Ship* ship = ship_of(number);
    if (ship == nullptr || !ship->rest) return !body.perch && body.state == state(number);
    return body.perch == Perch{name(ship->rest->host), ship->rest->direction};
}

void Simulation::put_body(std::size_t number, Body body) {
    if (number == system_.bodies.size()) add_number();
    if (is_alive(number) && what_moves(body) == what_moves(system_.bodies[number]) &&
        is_placed_as(number, body)) {
        // Its path goes on undisturbed, and an apsis need not be sought again.
        if (ship_of(number) == nullptr) return;
        turn_ship(number, body.orientation);
        if (Ship& ship = movable_ship(number); body.delta_v_budget != budget_left(number)) {
            pay_for_throttle(ship);
            system_.bodies[number].delta_v_budget = body.delta_v_budget;
            if (is_throttling(ship)) restart_ship(ship, Vec3(0));
        }
        return set_throttle(number, body.throttle, body.throttle_frame);
    }
    const bool flies = flies_by_itself(body);
    const bool disturbs = !flies || slots_[number] < first_ship_slot;
    std::optional<FlightPlan> plan;
    if (const Ship* former = ship_of(number)) plan = former->plan;
    if (!body.can_be_landed_on()) release_ships_on(number);
    drop_ship(number);
    for (Ship& ship : ships_) {
        if (disturbs) restart_ship(ship, Vec3(0));
    }
    system_.bodies[number] = std::move(body);
    if (disturbs) {
        if (flies) slots_[number] = gone;
        lay_out_living(
            [&](std::size_t each) {
                return each == number ? system_.bodies[number].state : state(each);
            },
            flies ? gone : number);
    }
    if (flies) {
        launch_ship(number);
        if (plan) ships_.back().plan = *plan;
        number_ships();
    }
    for (Ship& ship : ships_) {
        if (disturbs || ship.body == number) ship.plan.forget_apsis();
        if (landed_on(ship.body) == number) set_down(ship, number, ship.rest->direction);
    }
    if (disturbs) return open_energy_account();
    if (energy_.has_lone_source()) reset_energy();
}

void Simulation::remove_body(std::size_t body) {
    if (!is_alive(body)) return;
    const bool is_massive = slots_[body] < gravity_.sources();
    std::optional<std::size_t> heir = hierarchy().primary(body, state(body).position);
    for (std::size_t other = 0; !heir && other < system_.bodies.size(); ++other) {
        if (other != body && is_alive(other) && (!is_massive || system_.bodies[other].mass > 0))
            heir = other;
    }
    if (!heir)
        throw InputError(quote(name(body)) + " is the last body" +
                         (is_massive ? " with mass" : "") + "; add another before you remove it");
    if (is_massive) store_massive_states();
    std::erase_if(strikes_, [&](const Event& strike) { return strike.body == body; });
    follow_losses({{time(), EventKind::impact, body, *heir}});
    impacts_.pop_back();
    if (is_massive) {
        restart();
        for (Ship& ship : ships_) ship.plan.forget_apsis();
        return open_energy_account();
    }
    if (energy_.has_lone_source()) reset_energy();
}

}  // namespace nebula
