#include "simulation/run/simulation.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "core/work/parallel.h"

namespace nebula {
namespace {

Integrator make_integrator(Method method, const Gravity& gravity, const Motion& start) {
    switch (method) {
        case Method::euler:
            return Leapfrog(Leapfrog::Scheme::kick_drift, gravity, start);
        case Method::rk4:
            return RungeKutta(gravity, start);
        case Method::wisdom_holman:
            return WisdomHolman(gravity, start);
        case Method::adaptive:
            return GaussRadau(start);
        case Method::leapfrog:
            break;
    }
    return Leapfrog(Leapfrog::Scheme::kick_drift_kick, gravity, start);
}

}  // namespace

/// A step this short no longer moves the clock reliably.
bool Simulation::is_too_short(double duration, double time) {
    return !(duration > 2e-15 * std::abs(time)) || duration < 1e-200;
}

Simulation::Simulation(System system) : system_(std::move(system)), grid_origin_(system_.time) {
    std::size_t count = system_.bodies.size();
    for (const Belt& belt : system_.belts) count += particle_count(belt);
    slots_.resize(count);
    heirs_.resize(system_.bodies.size());
    std::vector<std::size_t> bodies(count);
    std::iota(bodies.begin(), bodies.end(), 0);
    std::ranges::stable_partition(std::span(bodies).first(heirs_.size()),
                                  [&](std::size_t i) { return system_.bodies[i].mass > 0; });
    for (std::size_t body = 0; body < heirs_.size(); ++body) {
        if (const auto heir = system_.bodies[body].heir) {
            slots_[body] = gone;
            heirs_[body] = *heir;
        } else if (flies_by_itself(system_.bodies[body])) {
            launch_ship(body);
        }
    }
    for (const Maneuver& maneuver : std::exchange(system_.maneuvers, {})) add_maneuver(maneuver);
    std::erase_if(bodies, [&](std::size_t body) { return slots_[body] >= first_ship_slot; });
    lay_out(std::move(bodies), [&](std::size_t body) {
        if (body < system_.bodies.size()) return system_.bodies[body].state;
        const auto [belt, index] = find_rock(body);
        const Belt& home = system_.belts[belt];
        return center_state(system_, home.around) + rock_on_rails(home, index, time()).state;
    });
    open_energy_account();
}

/// Starts the integrator at the clock's time with these bodies, the massive ones first.
void Simulation::lay_out(std::vector<std::size_t> bodies,
                         const std::function<State(std::size_t)>& state_of) {
    const auto named = [&](std::size_t body) {
        return body < system_.bodies.size() ? &system_.bodies[body] : nullptr;
    };
    Gravity gravity{.crowding = crowding_of_bodies(system_)};
    for (const std::size_t body : bodies) {
        if (named(body) == nullptr || !(named(body)->mass > 0)) continue;
        if (named(body)->j2 != 0)
            gravity.bulges.push_back(equator_of(*named(body), gravity.gm.size()));
        gravity.gm.push_back(named(body)->gm);
    }
    const auto heaviest = std::ranges::max_element(gravity.gm);
    if (system_.relativity && heaviest != gravity.gm.end() && *heaviest > 0) {
        gravity.relativity = {static_cast<std::size_t>(heaviest - gravity.gm.begin()),
                              system_.speed_of_light};
        if (system_.relativity_model == RelativityModel::full) gravity.relativity->source.reset();
    }
    Motion motion(is_adaptive() ? gravity.sources() : bodies.size());
    gravity.mobility.resize(padded(motion.size()));
    std::vector<Follower> followers;
    std::vector<double> radii;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const std::size_t body = bodies[slot];
        const State state = body == gone ? State{} : state_of(body);
        const bool pinned = named(body) != nullptr && named(body)->pinned;
        if (slot >= motion.size()) {
            followers.emplace_back(state, time(), pinned);
            continue;
        }
        motion.set(slot, state);
        gravity.mobility[slot] = pinned ? 0 : 1;
        radii.push_back(body == gone ? -HUGE_VAL : radius_of(body));
    }

    system_.swarms = swarms();
    grains_ = GrainRows(system_);
    grains_read_ = {time(), {}};
    for (const Swarm& swarm : system_.swarms) grains_read_.second.push_back(swarm.grains);

    bodies_ = std::move(bodies);
    std::ranges::replace_if(slots_, [](std::size_t slot) { return slot < first_ship_slot; }, gone);
    for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
        if (bodies_[slot] != gone) slots_[bodies_[slot]] = slot;
    }
    gravity_ = std::move(gravity);
    integrator_ = system_.swarms.empty() ? make_integrator(system_.integrator, gravity_, motion)
                                         : GrainRows::start(system_, gravity_, motion);
    followers_ = std::move(followers);
    proximity_ = Proximity(std::move(radii));
    step_ = {time(), time(), 0, motion, motion};
    grid_index_ = NAN;
    collision_.reset();
    strikes_.clear();
}

/// From the massive bodies' states in system_, and the others' on their paths.
void Simulation::restart() {
    for (Ship& ship : ships_) {
        if (is_alive(ship.body)) restart_ship(ship, Vec3(0));
    }
    std::vector<std::size_t> living = bodies_;
    std::erase(living, gone);
    lay_out(std::move(living), [&](std::size_t body) {
        return slots_[body] < gravity_.sources() ? system_.bodies[body].state : state(body);
    });
}

void Simulation::store_massive_states() {
    for (const std::size_t body : std::span(bodies_).first(gravity_.sources()))
        system_.bodies[body].state = state(body);
}

void Simulation::head_for(double direction) {
    if (direction == direction_) return;
    for (Ship& ship : ships_) pay_for_throttle(ship);
    store_massive_states();
    restart();
    direction_ = direction;
}

void Simulation::change_step(double step) {
    if (!(step > 0 && std::isfinite(step)))
        throw InputError(fmt::format("the step is {}; choose one above 0", step));
    store_massive_states();
    if (is_adaptive()) system_.integrator = Method::leapfrog;
    system_.step = step;
    grid_origin_ = time();
    restart();
}

void Simulation::plan_fixed_step() {
    const double step = system_.step;
    const auto grid = [&](double index) { return grid_origin_ + index * step; };
    step_.duration = step * direction_;
    if (std::isnan(grid_index_)) {
        // After a collision or a turn, a short step leads back to the grid.
        grid_index_ = std::round((step_.start - grid_origin_) / step);
        const double lead = (grid(grid_index_) - step_.start) * direction_;
        if (lead > 1e-9 * step) grid_index_ -= direction_;
        if (lead != 0) step_.duration = grid(grid_index_ + direction_) - step_.start;
    }
    if (is_too_short(step, step_.start)) {
        throw Failure(
            fmt::format("a step of {} is lost in rounding at time {}; choose a longer step, or "
                        "start the clock nearer 0",
                        step, step_.start));
    }
    grid_index_ += direction_;
    step_.end = grid(grid_index_);
}

void Simulation::plan_adaptive_step() {
    const Hurry hurry = GaussRadau::find_hurry(gravity_, step_.after);
    const double duration = std::get<GaussRadau>(integrator_).next_duration(hurry);
    if (hurry.rate_squared > 0 && is_too_short(duration, step_.start)) {
        const Event met = meeting(bodies_[hurry.row], bodies_[hurry.other], step_.start);
        collision_ = {met.time, {{met.body, met.other}}};
        return;
    }
    step_.end = step_.start + std::max(duration, 2e-15 * std::abs(step_.start)) * direction_;
    step_.duration = step_.end - step_.start;
}

void Simulation::take_step() {
    step_.start = step_.end;
    is_adaptive() ? plan_adaptive_step() : plan_fixed_step();
    if (collision_) return;
    step_.before.swap(step_.after);
    std::visit([&](auto& integrator) { integrator.advance(gravity_, step_); }, integrator_);
    check_step();
}

void Simulation::check_step() {
    if (++steps_taken_ % 1024 == 0) check_finite();
    if (has_contacts()) find_contacts();
}

/// As step_freely(), for a few bodies under leapfrog. It leaves two steps for that to take.
std::size_t Simulation::step_in_registers(double time, std::size_t most) {
    auto* leapfrog = std::get_if<Leapfrog>(&integrator_);
    const double steps =
        std::min((time - step_.end) * direction_ / system_.step, static_cast<double>(most)) - 2;
    if (leapfrog == nullptr || steps < 8 || collision_ || !strikes_.empty() ||
        system_.tidal_breakup)
        return 0;
    step_.duration = system_.step * direction_;
    const std::size_t taken = leapfrog->advance_while_clear(
        gravity_, has_contacts() ? &proximity_ : nullptr, static_cast<std::size_t>(steps), step_);
    count_unseen_steps(taken);
    return taken;
}

/// Whole ones, which have left only their end in step_.
void Simulation::count_unseen_steps(std::size_t steps) {
    if (steps == 0) return;
    steps_taken_ += static_cast<std::int64_t>(steps);
    grid_index_ += direction_ * static_cast<double>(steps);
    system_.time = step_.start = step_.end = grid_origin_ + grid_index_ * system_.step;
    proximity_.look_again();
}

/// Takes at most so many further fixed steps toward `time`, while nothing happens between them, and
/// returns how many. It is what move_clock() and take_step() would do, with less to ask each time.
std::size_t Simulation::step_freely(double time, std::size_t most) {
    if (is_adaptive() || std::isnan(grid_index_) || !system_.swarms.empty() ||
        is_too_short(system_.step, std::max(std::abs(time), std::abs(step_.end))))
        return 0;
    std::size_t taken = step_in_registers(time, most);
    const auto step_with = [&](auto& integrator) {
        for (; taken < most && !reaches(step_.end, time) && !collision_ && strikes_.empty();
             ++taken) {
            system_.time = step_.start = step_.end;
            grid_index_ += direction_;
            step_.end = grid_origin_ + grid_index_ * system_.step;
            step_.duration = system_.step * direction_;
            step_.before.swap(step_.after);
            integrator.advance(gravity_, step_);
            check_step();
        }
        return taken;
    };
    return std::visit(step_with, integrator_);
}

/// Steps the first `count` followers until their paths reach `time`, or with `past`, go beyond it.
void Simulation::advance_followers(double time, std::size_t count, bool past) {
    const Leaders leaders{gravity_, integrator_, step_};
    const std::span<const std::size_t> sources = std::span(bodies_).first(gravity_.sources());
    std::vector<std::size_t> doomed;
    doomed.reserve(strikes_.size());
    for (const Event& strike : strikes_) doomed.push_back(strike.body);
    std::ranges::sort(doomed);
    std::mutex mutex;
    std::int64_t most_steps = 0;
    parallel_for(count, 64, [&](std::size_t begin, std::size_t end) {
        std::vector<State> states(sources.size());
        for (std::size_t i = begin; i < end; ++i) {
            const std::size_t body = bodies_[sources.size() + i];
            if (body == gone || std::ranges::binary_search(doomed, body)) continue;
            Follower& follower = followers_[i];
            std::optional<Event> strike;
            std::int64_t steps = 0;
            for (;
                 !strike && (past ? reaches(time, follower.end()) : !reaches(follower.end(), time));
                 ++steps) {
                const double start = follower.end();
                for (std::size_t row = 0; row < states.size(); ++row)
                    states[row] = state_at(sources[row], start);
                const Hurry hurry = follower.find_hurry(gravity_, states);
                const double duration = follower.next_duration(hurry);
                if (hurry.rate_squared > 0 && is_too_short(duration, start)) {
                    strike = meeting(body, sources[hurry.other], start);
                    break;
                }
                // Two even steps to the leaders' end, rather than a full one and a sliver.
                const double left = std::abs(limit() - start);
                const bool last = left <= duration || hurry.rate_squared == 0;
                follower.advance_to(
                    last ? limit() : start + std::min(duration, left / 2) * direction_, leaders);
                if (system_.collisions != Collisions::none) strike = find_impact(body, sources);
            }
            if (steps == 0 && !strike) continue;
            const std::scoped_lock lock(mutex);
            if (strike) strikes_.push_back(*strike);
            // A step that ends with the leaders' was counted as theirs.
            most_steps = std::max(most_steps, steps - (follower.end() == limit() ? 1 : 0));
        }
    });
    steps_taken_ += most_steps;
}

/// Within the current step.
void Simulation::move_clock(double time, const Progress& progress) {
    while (!followers_.empty() && system_.time != time) {
        // One long step of the leaders may hold millions of a follower's, so go in slices.
        double slice = std::abs(step_.duration) / 1024;
        double shortest = INFINITY;
        for (std::size_t i = 0; i < followers_.size(); ++i) {
            const bool lives = bodies_[gravity_.sources() + i] != gone;
            if (lives)
                shortest =
                    std::min(shortest, std::abs(followers_[i].end() - followers_[i].start()));
        }
        slice = shortest > 0 ? 256 * shortest : slice;
        const double next = system_.time + slice * direction_;
        const double reached = reaches(next, time) || next == system_.time ? time : next;
        advance_followers(reached, followers_.size(), false);
        system_.time = reached;
        apply_strikes();
        if (reached != time) progress.report(0);
    }
    system_.time = time;
    if (!strikes_.empty()) apply_strikes();
    if (collision_ && collision_->time == time) collide();
    if (!system_.swarms.empty() && time == step_.end && step_.start != time) end_swarm_step();
}

void Simulation::check_span(double until) const {
    if (!std::isfinite(until)) throw InputError("a simulation can only run to a finite time");
    const double steps = std::abs(until - time()) / system_.step;
    constexpr double most_steps = 1e13;
    if (is_adaptive() || steps <= most_steps * (1 + limit_slack)) return;
    const bool forward = until > time();
    throw PastLimit(
        fmt::format("this run takes {:.2g} steps of {}, and would never end; choose a longer step, "
                    "or stop by ",
                    steps, format_quantity(system_.step, Dimension::time, system_.units)),
        time() + (forward ? most_steps : -most_steps) * system_.step,
        forward ? Bound::upper : Bound::lower, Dimension::time, system_.units);
}

void Simulation::advance_to(double time, const Progress& progress) {
    const double from = system_.time;
    if (time == from) return;
    check_span(time);
    head_for(time > from ? 1 : -1);
    const auto done = [&] { return (system_.time - from) / (time - from); };
    const Progress within_step([&](double /*share*/) {
        progress.report(done());
        return true;
    });
    // About every millisecond.
    const std::size_t pairs = bodies_.size() * (gravity_.sources() + 8) * (is_adaptive() ? 30 : 1) +
                              200 * ships_.size() * (gravity_.sources() + 1) +
                              500 * grains_.tags().size();
    // Debris would make steps much slower on the way.
    const bool may_break = system_.tidal_breakup || system_.collisions == Collisions::shatter;
    const std::size_t steps_per_report = may_break ? 1 : 500'000 / (pairs + 1) + 1;
    for (std::size_t round = 1; system_.time != time; ++round) {
        const bool has_ships = !ships_.empty();
        if (has_ships) work_plans(within_step, true);
        if (system_.time == step_.end && !collision_) take_step();
        if (!has_ships && followers_.empty()) round += step_freely(time, steps_per_report - round);
        const double known = has_ships ? step_ships() : limit();
        move_clock(reaches(known, time) ? time : known, within_step);
        if (has_ships) work_plans({}, false);
        if (round == steps_per_report) {
            round = 0;
            progress.report(done());
        }
    }
    check_finite();
}

double Simulation::look_ahead(double direction, const Progress& progress) {
    head_for(direction);
    const std::size_t named = system_.bodies.size();
    while (true) {
        work_plans(progress, true);
        if (time() == step_.end && !collision_) take_step();
        if (limit() != time()) {
            std::size_t count = 0;
            for (std::size_t i = 0; i < std::min(followers_.size(), named); ++i) {
                if (bodies_[gravity_.sources() + i] < named) count = i + 1;
            }
            if (count > 0) advance_followers(time(), count, true);
            double known = step_ships();
            for (std::size_t i = 0; i < count; ++i) {
                const bool lives = bodies_[gravity_.sources() + i] != gone;
                if (lives && reaches(known, followers_[i].end())) known = followers_[i].end();
            }
            for (const Event& strike : strikes_) {
                if (strike.body < named && reaches(known, strike.time)) known = strike.time;
            }
            if (known != time()) return known;
        }
        move_clock(time(), {});  // Something touches at this very moment.
    }
}

const Follower* Simulation::follower_of(std::size_t body) const {
    const std::size_t slot = slots_[body];
    if (slot < step_.after.size()) return nullptr;
    return slot >= first_ship_slot ? &ships_.at(slot - first_ship_slot).follower
                                   : &followers_.at(slot - step_.after.size());
}

Simulation::Span Simulation::span(std::size_t body) const {
    const Follower* follower = follower_of(body);
    const Ship* ship = ship_of(body);
    Span known = ship != nullptr       ? ship->span()
                 : follower != nullptr ? Span{follower->start(), follower->end()}
                                       : Span{step_.start, limit()};
    for (const Event& strike : strikes_) {
        if (strike.body == body) known.end = strike.time;
    }
    return known;
}

State Simulation::state_at(std::size_t body, double time) const {
    const std::size_t slot = slots_[body];
    if (slot >= step_.after.size()) {
        const Ship* ship = ship_of(body);
        return ship != nullptr && ship->rest ? state_at_rest(*ship->rest, time)
                                             : follower_of(body)->state_at(time);
    }
    return std::visit(
        [&](const auto& integrator) { return integrator.state_at(gravity_, step_, slot, time); },
        integrator_);
}

State Simulation::center_at(const Center& center, double time) const {
    const auto state_of = [&](std::size_t body) { return state_at(body, time); };
    const auto is_gone = [&](std::size_t body) { return !is_alive(body); };
    if (std::ranges::none_of(center, is_gone)) return center_state(system_, center, state_of);
    Center left = center;
    std::erase_if(left, is_gone);
    return left.empty() ? state_of(heir(center.front())) : center_state(system_, left, state_of);
}

void Simulation::check_finite() const {
    const auto overflow = [&](const std::string& name) {
        return Failure(
            fmt::format("the motion of {} overflowed by time {}; choose a shorter step or span, or "
                        "less extreme masses and distances",
                        quote(name), step_.end));
    };
    if (const auto* motion = std::get_if<SwarmLeapfrog>(&integrator_)) {
        for (std::size_t grain = 0; grain < grains_.tags().size(); ++grain) {
            if (!is_finite(motion->grains().after[grain]))
                throw overflow(system_.swarms[grains_.tags()[grain].swarm].settings.name);
        }
    }
    for (std::size_t body = 0; body < slots_.size(); ++body) {
        if (!is_alive(body) || landed_on(body)) continue;
        const Follower* follower = follower_of(body);
        const State last =
            follower != nullptr ? follower->state_at(follower->end()) : step_.after[slots_[body]];
        if (std::isfinite(length_squared(last.position) + length_squared(last.velocity))) continue;
        throw overflow(name(body));
    }
}

std::size_t Simulation::heir(std::size_t body) const {
    while (!is_alive(body)) body = heirs_[body];
    return body;
}

System Simulation::snapshot() const {
    System now = system_;
    now.bodies.clear();
    now.swarms = swarms();
    for (std::size_t body = 0; body < system_.bodies.size(); ++body) {
        if (!is_alive(body)) continue;
        for (std::size_t belt = 0; belt < now.belts.size(); ++belt) {
            const Center& around = system_.belts[belt].around;
            for (std::size_t i = 0; i < around.size(); ++i) {
                if (around[i] == body) now.belts[belt].around[i] = now.bodies.size();
            }
        }
        now.bodies.push_back(system_.bodies[body]);
        now.bodies.back().state = state(body);
        now.bodies.back().delta_v_budget = budget_left(body);
        if (const Ship* ship = ship_of(body); ship != nullptr && ship->rest)
            now.bodies.back().perch = {name(ship->rest->host), ship->rest->direction};
    }
    for (const Ship& ship : ships_) ship.plan.add_to(now, *this);
    std::ranges::stable_sort(now.maneuvers, {}, &Maneuver::number);
    return now;
}

}  // namespace nebula
