#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/breakup/breakup.h"
#include "simulation/run/contact.h"
#include "simulation/run/simulation.h"

namespace nebula {
namespace {

/// Contacts within this share of a step are one collision, so that symmetry survives rounding.
constexpr double same_moment = 1e-9;

}  // namespace

std::optional<double> Simulation::contact_time(std::size_t body, std::size_t source,
                                               const Span& span, double reach) const {
    const std::size_t slot = slots_[body];
    const std::size_t row = slots_[source];
    const auto relative = [&](double time) {
        return state_at(body, time) - state_at(source, time);
    };
    const bool is_row = slot < step_.after.size();
    // The step's own ends are at hand, and nearly always enough to clear a pair.
    const State start = is_row ? step_.before[slot] : state_at(body, span.start);
    const State source_start = is_row ? step_.before[row] : state_at(source, span.start);
    Encounter encounter{
        .start = span.start,
        .end = is_row ? step_.end : span.end,
        .before = start - source_start,
        .after = is_row ? step_.after[slot] - step_.after[row] : relative(span.end),
        .distance = touching_distance(reach, start.position, source_start.position),
        .gm = gravity_.gm[row] + (slot < gravity_.sources() ? gravity_.gm[slot] : 0)};
    if (!may_touch(encounter)) return std::nullopt;
    encounter.end = span.end;
    encounter.before = relative(span.start);
    encounter.after = relative(span.end);
    return first_contact(encounter, relative);
}

Event Simulation::impact_of(std::size_t body, std::size_t other, double time) const {
    return {time,
            EventKind::impact,
            body,
            other,
            state_at(body, time),
            state_at(other, time),
            fate_at_the_hands_of(system_.bodies[other], system_.collisions)};
}

/// The first of these sources that a massless body hits in its current step.
std::optional<Event> Simulation::find_impact(std::size_t body,
                                             std::span<const std::size_t> sources) const {
    const Follower* follower = follower_of(body);
    const Span stretch =
        follower != nullptr ? Span{follower->start(), follower->end()} : Span{step_.start, limit()};
    std::optional<Event> first;
    for (const std::size_t source : sources) {
        std::optional<Event> touch;
        if (meets_ground(body, source)) {
            touch = find_touchdown(body, source, stretch);
        } else if (system_.collisions != Collisions::none) {
            if (const auto time =
                    contact_time(body, source, stretch, radius_of(body) + radius_of(source)))
                touch = impact_of(body, source, *time);
        }
        if (!touch || (first && reaches(touch->time, first->time) &&
                       (touch->time != first->time || name(source) > name(first->other)))) {
            continue;
        }
        first = touch;
    }
    return first;
}

/// Only the heaviest few bodies are tried as hosts.
void Simulation::find_tearing() {
    constexpr std::size_t most_hosts = 16;
    if (direction_ < 0) return;
    const std::span<const std::size_t> sources = std::span(bodies_).first(gravity_.sources());
    std::array<std::size_t, most_hosts> heaviest{};
    const auto last =
        std::ranges::partial_sort_copy(sources, heaviest, [&](std::size_t a, std::size_t b) {
            return outweighs(system_, a, b);
        }).out;
    for (const std::size_t host : std::span(heaviest.begin(), last)) {
        for (const std::size_t body : sources) {
            const double reach = tearing_distance(system_, body, host);
            const auto time =
                reach > 0 ? contact_time(body, host, {step_.start, limit()}, reach) : std::nullopt;
            if (!time) continue;
            if (gravity_.uses_tree() && collision_) {
                collision_->torn = {body, host};
            } else {
                collision_ = {.time = *time, .torn = BodyPair{body, host}};
            }
        }
    }
}

void Simulation::find_contacts() {
    if (system_.collisions == Collisions::none) return find_tearing();
    const auto* map = std::get_if<WisdomHolman>(&integrator_);
    const auto& pairs =
        proximity_.near_pairs(gravity_, step_, map != nullptr && map->step_outlasts_a_fall());
    if (!pairs.empty() || system_.tidal_breakup) find_contacts_among(pairs);
}

[[gnu::noinline]] void Simulation::find_contacts_among(const std::vector<Proximity::Pair>& pairs) {
    auto pair = pairs.begin();
    std::vector<Collision> contacts;
    for (; pair != pairs.end() && pair->first < gravity_.sources(); ++pair) {
        const BodyPair bodies{bodies_[pair->first], bodies_[pair->second]};
        if (const auto time = contact_time(bodies.first, bodies.second, {step_.start, step_.end},
                                           radius_of(bodies.first) + radius_of(bodies.second))) {
            contacts.push_back({*time, {bodies}});
        }
    }
    std::ranges::stable_sort(contacts, {},
                             [&](const Collision& contact) { return contact.time * direction_; });
    for (const Collision& contact : contacts) {
        // Ending the step at each would cost a crowd all its forces for every collision.
        if (gravity_.uses_tree()) {
            if (!collision_) collision_ = {step_.end, {}};
            collision_->touching.push_back(contact.touching[0]);
            collision_->moments.push_back(contact.time);
            continue;
        }
        if (!collision_) collision_ = {contact.time, {}};
        const double slack =
            same_moment * std::min(std::abs(step_.duration), std::abs(contact.time - step_.start));
        if (std::abs(contact.time - collision_->time) <= slack)
            collision_->touching.push_back(contact.touching[0]);
    }
    if (system_.tidal_breakup) find_tearing();

    // Massless bodies come after, since a collision ends the step for them too.
    while (pair != pairs.end()) {
        const std::size_t slot = pair->first;
        std::vector<std::size_t> sources;
        for (; pair != pairs.end() && pair->first == slot; ++pair)
            sources.push_back(bodies_[pair->second]);
        if (const auto strike = find_impact(bodies_[slot], sources)) strikes_.push_back(*strike);
    }
}

/// For a pair so close that the adaptive step has shrunk to the rounding of the clock.
Event Simulation::meeting(std::size_t body, std::size_t other, double time) const {
    const Event event = impact_of(body, other, time);
    const auto [r, v] = event.state - event.other_state;
    const double gm =
        system_.bodies[other].gm + (body < system_.bodies.size() ? system_.bodies[body].gm : 0);
    const bool falling_straight = length_squared(cross(r, v)) <= 0.9 * gm * length(r);
    const std::string names = fmt::format("{} and {}", quote(name(body)), quote(name(other)));
    if (!falling_straight && event.distance() > 1e-9 * length(event.state.position)) {
        throw Failure(
            fmt::format("{} move too fast for the clock's rounding at time {}; give them radii, "
                        "or start the clock nearer 0",
                        names, time));
    }
    if (system_.collisions != Collisions::none) return event;
    throw Singularity(
        fmt::format("{} meet at time {}, where their pull is infinite; choose collisions = "
                    "\"merge\" or \"destroy\", or move them off the line",
                    names, time),
        event);
}

void Simulation::remove(const Event& impact) {
    if (slots_[impact.body] < gravity_.sources()) release_ships_on(impact.body);
    const std::size_t slot = std::exchange(slots_[impact.body], gone);
    if (slot < first_ship_slot) bodies_[slot] = gone;
    for (Ship& ship : ships_) {
        // What the engine added up to then is not known.
        if (ship.body == impact.body && ship.plan.is_burning() && !ship.is_piloted)
            energy_.give_up();
        if (impact.body < heirs_.size()) ship.plan.leave_out_lost_in(impact, *this, reports_);
    }
    if (slot < step_.after.size()) proximity_.forget(slot);
    if (impact.body < heirs_.size()) heirs_[impact.body] = impact.other;
    impacts_.push_back(impact);
}

void Simulation::apply_strikes() {
    sort_events(strikes_, direction_);
    bool points_met = false;
    const auto later = std::ranges::find_if(
        strikes_, [&](const Event& strike) { return !reaches(time(), strike.time); });
    for (auto strike = strikes_.begin(); strike != later; ++strike) {
        if (strike->kind == EventKind::landing) {
            land(*strike);
            continue;
        }
        const Ship* ship = ship_of(strike->body);
        if (energy_.has_lone_source() && strike->body < system_.bodies.size() &&
            !system_.bodies[strike->body].pinned && (ship == nullptr || !ship->is_piloted)) {
            energy_.take_out(specific_energy(system_, strike->state - strike->other_state,
                                             system_.bodies[bodies_[0]])
                                 .total);
        }
        remove(*strike);
        if (strike->body < system_.bodies.size()) hand_on_swarms(strike->body);
        points_met = points_met || (energy_.has_lone_source() &&
                                    strike->body < system_.bodies.size() && is_of_points(*strike));
    }
    strikes_.erase(strikes_.begin(), later);
    if (points_met) reset_energy();
}

/// Changes the bodies that are left, and returns the losses. The states must have been stored.
std::vector<Event> Simulation::settle_collision() {
    const auto& [end, touching, moments, torn] = *collision_;
    // Bodies that waited for the step's end are told of as they were when they touched.
    std::map<BodyPair, double> touched;
    for (std::size_t i = 0; i < moments.size(); ++i)
        touched[std::minmax(touching[i].first, touching[i].second)] = moments[i];
    const auto as_it_was = [&](Event event) {
        const auto moment = touched.find(std::minmax(event.body, event.other));
        if (moment == touched.end()) return event;
        event.time = moment->second;
        event.state = state_at(event.body, event.time);
        event.other_state = state_at(event.other, event.time);
        return event;
    };

    std::vector<Event> losses;
    std::set<std::size_t> broken;
    if (torn) {
        losses.push_back(tear_apart(system_, torn->first, torn->second));
        broken.insert(torn->first);
    }
    std::vector<BodyPair> merging;
    const bool shatters = system_.collisions == Collisions::shatter && direction_ > 0;
    for (const auto& [a, b] : touching) {
        if (broken.contains(a) || broken.contains(b)) continue;
        const Event touch = as_it_was(impact_of(a, b, time()));
        const auto hit =
            shatters ? shatter(system_, a, b, touch.state - touch.other_state) : std::nullopt;
        if (!hit) {
            merging.emplace_back(a, b);
            continue;
        }
        broken.insert({a, b});
        (hit->kind == EventKind::graze ? ship_events_ : losses).push_back(as_it_was(*hit));
    }
    std::erase_if(merging, [&](const BodyPair& pair) {
        return broken.contains(pair.first) || broken.contains(pair.second);
    });
    for (const Event& impact : settle_collisions(system_, merging))
        losses.push_back(as_it_was(impact));
    sort_events(losses, direction_);
    return losses;
}

void Simulation::collide() {
    std::vector<std::size_t> massive(bodies_.begin(), bodies_.begin() + std::ssize(gravity_.gm));
    store_massive_states();
    std::vector<std::size_t> involved;
    for (const auto& [a, b] : collision_->touching) involved.insert(involved.end(), {a, b});
    std::ranges::sort(involved);
    involved.erase(std::ranges::unique(involved).begin(), involved.end());
    const bool is_local = system_.swarms.empty() && system_.softening == 0 && !collision_->torn &&
                          system_.collisions != Collisions::shatter &&
                          (!gravity_.uses_tree() || involved.size() <= 16);
    const auto energy = [&] {
        system_.swarms = swarms();
        return (is_local ? energy_among(system_, massive, involved)
                         : total_energy(system_, massive))
            .total;
    };
    energy_.take_out(energy());

    const auto [method, step] = std::pair(system_.integrator, system_.step);
    const std::vector<Event> losses = settle_collision();
    // Debris may have brought a step of its own.
    if (system_.integrator != method || system_.step != step) grid_origin_ = time();
    follow_losses(losses);

    for (auto* list : {&massive, &involved})
        std::erase_if(*list, [&](std::size_t body) { return !is_alive(body); });
    energy_.take_out(-energy());
    restart();
    if (std::ranges::any_of(losses, [&](const Event& impact) { return is_of_points(impact); }))
        reset_energy();
}

/// Removes the bodies, and hands their belts on.
void Simulation::follow_losses(const std::vector<Event>& losses) {
    for (const Event& impact : losses) {
        remove(impact);
        for (Belt& belt : system_.belts) {
            // Rails cannot follow a body that is simply gone.
            const bool orphaned = includes(belt.around, impact.body) && impact.fate != Fate::merged;
            if (orphaned && belt.settings.motion == BeltMotion::rails) belt.settings.count = 0;
        }
    }
    for (Belt& belt : system_.belts) {
        for (const std::size_t body : std::exchange(belt.around, {})) {
            if (!includes(belt.around, heir(body))) belt.around.push_back(heir(body));
        }
        belt.settings.around = names_of(system_, belt.around);
    }
    for (const Event& loss : losses) hand_on_swarms(loss.body);
}

/// Those around a body that is gone. Its craters go with it.
void Simulation::hand_on_swarms(std::size_t body) {
    const std::string& lost = system_.bodies[body].name;
    for (Swarm& swarm : system_.swarms) {
        if (swarm.settings.around == lost) swarm.settings.around = name(heir(body));
    }
    std::erase_if(system_.scars, [&](const CraterSettings& crater) { return crater.body == lost; });
}

/// Where points meet, both kinds of energy are near infinite and their difference is noise.
bool Simulation::is_of_points(const Event& impact) const {
    return radius_of(impact.body) + radius_of(impact.other) == 0;
}

}  // namespace nebula
