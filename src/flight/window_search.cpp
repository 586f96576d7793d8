#include "flight/window_search.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "core/work/parallel.h"
#include "orbit/kepler.h"
#include "orbit/lambert.h"

namespace nebula {
namespace {

constexpr std::size_t columns = 96;
constexpr std::size_t rows = 56;

double period_at(double distance, double mu) {
    return 2 * pi * std::sqrt(distance * distance * distance / mu);
}

/// The velocity at `place` of the hyperbola that leaves with `excess`, the short way around or the
/// long.
Vec3 escape_velocity(const Vec3& place, const Vec3& excess, double mu, double way) {
    const double speed = length(excess);
    const Vec3 out = normalize(place);
    const double root =
        way * std::sqrt(1 + 4 * mu / (length(place) * speed * (speed + dot(excess, out))));
    return (excess * (root + 1) + out * (speed * (root - 1))) / 2.0;
}

/// Whether it would hit the body before it is away.
bool dives(const State& state, double mu, double radius) {
    return dot(state.position, state.velocity) < 0 && to_elements(state, mu).periapsis() < radius;
}

}  // namespace

void WindowSearch::choose_route(const Simulation& start) {
    const std::vector<Body>& bodies = start.system().bodies;
    const std::size_t target = request_.target;
    const auto name = [&](std::size_t body) { return quote(start.name(body)); };
    if (!start.is_alive(target))
        throw InputError(name(target) + " is gone by the time that the ship can leave");
    const Hierarchy hierarchy = start.hierarchy();
    home_ = *hierarchy.primary(request_.ship, start.state(request_.ship).position);
    const auto above_home = hierarchy.primary(home_, {});
    const auto above_target = hierarchy.primary(target, {});
    if (target == home_)
        throw InputError(fmt::format("{} is at {} already; set its periapsis instead",
                                     name(request_.ship), name(target)));
    if (above_target != home_ && above_target != above_home && above_home != target) {
        const std::size_t stop =
            above_target && hierarchy.primary(*above_target, {}) ? *above_target : *above_home;
        throw InputError(
            fmt::format("{} is not one step from {}; transfer to {} first, with a capture",
                        name(target), name(home_), name(stop)));
    }
    center_ = above_target == home_ ? home_ : *above_home;
    home_gm_ = bodies[home_].gm;
    home_radius_ = bodies[home_].radius;
    center_gm_ = bodies[center_].gm;
    center_radius_ = bodies[center_].radius;
    target_gm_ = bodies[target].gm;
    periapsis_ = bodies[target].radius + request_.altitude;
    if (!(request_.altitude > 0))
        throw InputError("choose an altitude above 0, or the ship would hit " + name(target));
    if (periapsis_ >= hierarchy.sphere_of_influence(target))
        throw PastLimit(
            fmt::format("that altitude is outside the sphere of influence of {}; choose one under ",
                        name(target)),
            hierarchy.sphere_of_influence(target) - bodies[target].radius, Bound::upper,
            Dimension::length, start.system().units);

    parking_ = {start.time(), start.state(request_.ship) - start.state(home_)};
    parking_period_ = to_elements(parking_.state, home_gm_).period(home_gm_);
    if (!std::isfinite(parking_period_))
        throw InputError(fmt::format("{} is escaping from {}; put it in an orbit first",
                                     name(request_.ship), name(home_)));
    const double from = center_ == home_
                            ? semi_major_axis_for_period(parking_period_, home_gm_)
                            : distance(start.state(home_).position, start.state(center_).position);
    const double to = target == center_
                          ? periapsis_
                          : distance(start.state(target).position, start.state(center_).position);
    usual_flight_ = period_at((from + to) / 2, center_gm_) / 2;
    const double first = period_at(from, center_gm_);
    const double second = period_at(to, center_gm_);
    const double longer = std::max(first, second);
    const double synodic = std::min(std::abs(first * second / (second - first)), 6 * longer);
    // From a low orbit the bodies line up all the time, but a tilted plane meets the target's only
    // twice in its period.
    window_ = request_.window.value_or(target == center_  ? first
                                       : center_ == home_ ? std::max(1.1 * synodic, 0.6 * second)
                                                          : 1.1 * synodic);
    if (!(window_ > 0 && window_ < 1e3 * longer))
        throw InputError("choose a window above 0, and under a thousand orbits");
    if (request_.revolutions < 0 || request_.revolutions > 20)
        throw InputError("choose from 0 to 20 revolutions");
    lead_ = center_ == home_ && parking_period_ > 8 * window_ / columns ? window_ / columns
                                                                        : parking_period_ / 2;
}

void WindowSearch::record_bodies(Simulation run, double until, const Progress& progress) {
    run.forget_ships();
    const auto track = [&](std::size_t body) {
        return run.state(run.heir(body)) - run.state(run.heir(center_));
    };
    const auto radian = [](const State& state) {
        return state.position == Vec3(0) ? HUGE_VAL
                                         : length(state.position) / length(state.velocity);
    };
    const double start = run.time();
    track_step_ =
        std::max(std::min(0.05 * std::min(radian(track(home_)), radian(track(request_.target))),
                          (until - start) / 100),
                 (until - start) / 1e6);
    while (run.time() < until + track_step_ && run.is_alive(request_.target) &&
           run.is_alive(home_)) {
        home_track_.push_back(track(home_));
        target_track_.push_back(track(request_.target));
        progress.report(std::min((run.time() - start) / (until - start), 1.0));
        run.advance_to(start + track_step_ * static_cast<double>(home_track_.size()));
    }
}

State WindowSearch::recorded(const std::vector<State>& track, double time) const {
    const double steps = (time - parking_.time) / track_step_;
    const auto index = static_cast<std::size_t>(steps);
    return hermite(track[index], track[index + 1], track_step_, steps - std::floor(steps));
}

Departure WindowSearch::best_around(const Parking& parking, double time, double flight_time,
                                    int places) const {
    Departure best;
    const double arrival = time + flight_time;
    if (arrival >= parking_.time + track_step_ * static_cast<double>(home_track_.size() - 1) ||
        time < earliest_)
        return best;
    const State goal = recorded(target_track_, arrival);
    const auto consider = [&](double when, const State& ship, const Vec3& velocity,
                              const Vec3& approach, double at_periapsis) {
        const double cost =
            distance(velocity, ship.velocity) +
            (request_.capture ? at_periapsis - std::sqrt(target_gm_ / periapsis_) : 0);
        if (cost < best.delta_v && !dives({ship.position, velocity}, home_gm_, home_radius_))
            best = {when, arrival, velocity - ship.velocity, approach, cost};
    };
    const auto for_arcs = [&](const State& from, double when, const auto& use) {
        if (request_.target == center_) {
            // Home again: the place that it leaves becomes the apoapsis.
            const double far = length(from.position);
            const Vec3 ahead = normalize(cross(cross(from.position, from.velocity), from.position));
            const double speed =
                std::sqrt(2 * center_gm_ * periapsis_ / (far * (far + periapsis_)));
            return use(ahead * speed, -from.position, speed * far / periapsis_);
        }
        if (when >= arrival ||
            length(cross(normalize(from.position), normalize(goal.position))) < 1e-9)
            return;
        for (int turns = 0; turns <= request_.revolutions; ++turns) {
            for (const LambertArc& arc :
                 solve_lambert({center_gm_, from.position, goal.position, arrival - when, turns,
                                cross(from.position, from.velocity)})) {
                const bool grazes =
                    (turns > 0 || dot(arc.arrival, goal.position) > 0) &&
                    dives({from.position,
                           turns > 0 ? -std::copysign(1.0, dot(from.position, arc.departure)) *
                                           arc.departure
                                     : arc.departure},
                          center_gm_, center_radius_);
                if (!grazes)
                    use(arc.departure, arc.arrival - goal.velocity,
                        std::sqrt(length_squared(arc.arrival - goal.velocity) +
                                  2 * target_gm_ / periapsis_));
            }
        }
    };
    std::vector<std::pair<double, State>> starts;
    for (int place = 0; place < places; ++place) {
        const double when = std::max(time - lead_, earliest_) + 2 * lead_ * (place + 0.5) / places;
        starts.emplace_back(
            places == 1 ? time : when,
            propagate(parking.state, home_gm_, (places == 1 ? time : when) - parking.time));
    }
    if (center_ == home_) {
        for (const auto& [when, ship] : starts)
            for_arcs(ship, when,
                     [&, &when = when, &ship = ship](const Vec3& velocity, const Vec3& approach,
                                                     double fastest) {
                         consider(when, ship, velocity, approach, fastest);
                     });
        return best;
    }
    const State home = recorded(home_track_, time);
    for_arcs(home, time, [&](const Vec3& velocity, const Vec3& approach, double fastest) {
        for (const auto& [when, ship] : starts) {
            for (const double way : {1, -1})
                consider(when, ship,
                         escape_velocity(ship.position, velocity - home.velocity, home_gm_, way),
                         approach, fastest);
        }
    });
    return best;
}

WindowSearch::WindowSearch(const Simulation& start, const TransferRequest& request,
                           const Progress& progress)
    : request_(request), earliest_(std::max(start.time(), request.earliest.value_or(-HUGE_VAL))) {
    choose_route(start);
    const bool goes_home = request.target == center_;
    const double shortest = goes_home ? 1 : 0.4;
    const double longest = goes_home ? 1 : 1.6 + 2.2 * request.revolutions;
    record_bodies(start, earliest_ + window_ + 2 * lead_ + 1.1 * longest * usual_flight_,
                  progress.part(0, 0.5));
    for (std::size_t i = 0; i < columns; ++i)
        porkchop_.departures.push_back(earliest_ +
                                       window_ * (static_cast<double>(i) + 0.5) / columns);
    const std::size_t count = goes_home ? 1 : rows;
    for (std::size_t i = 0; i < count; ++i)
        porkchop_.flight_times.push_back(
            usual_flight_ * std::lerp(shortest, longest, (static_cast<double>(i) + 0.5) / rows));
    porkchop_.delta_v.resize(columns * count);
    const int places = center_ != home_ ? 72 : lead_ == parking_period_ / 2 ? 36 : 2;
    Simulation parked = start;
    Parking parking = parking_;
    for (std::size_t column = 0; column < columns; ++column) {
        progress.part(0.5, 1).item(column, columns).report(0);
        // A bulge swings the plane of a low orbit around within weeks.
        if (start.system().bodies[home_].j2 != 0) parked.advance_to(porkchop_.departures[column]);
        if (parked.is_alive(request.ship) && parked.is_alive(home_))
            parking = {parked.time(), parked.state(request.ship) - parked.state(home_)};
        std::vector<Departure> found(count);
        parallel_for(count, 8, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                found[row] = best_around(parking, porkchop_.departures[column],
                                         porkchop_.flight_times[row], places);
        });
        std::ranges::transform(found, &porkchop_.delta_v[column * count], &Departure::delta_v);
        best_.push_back(std::ranges::min(found, {}, &Departure::delta_v));
    }
}

std::vector<Departure> WindowSearch::windows() const {
    std::vector<Departure> all = best_;
    std::erase_if(all, [](const Departure& one) { return one.delta_v == HUGE_VAL; });
    // Waiting through the whole window has to save 2%.
    std::ranges::stable_sort(all, {}, [&](const Departure& one) {
        return one.delta_v * (1 + 0.02 * (one.time - earliest_) / window_);
    });
    std::vector<Departure> apart;
    for (const Departure& one : all) {
        const auto is_near = [&](const Departure& other) {
            return std::abs(other.time - one.time) < 2.5 * window_ / columns;
        };
        if (apart.size() < 6 && std::ranges::none_of(apart, is_near)) apart.push_back(one);
    }
    return apart;
}

Departure WindowSearch::sharpen(const Departure& window, const Simulation& near) const {
    if (!near.is_alive(request_.ship) || !near.is_alive(home_)) return {};
    const Parking parking{near.time(), near.state(request_.ship) - near.state(home_)};
    const double soonest = std::max({window.time - lead_, earliest_, near.time()});
    Departure best;
    constexpr int places = 360;
    for (int place = 0; place < places; ++place) {
        const double time = soonest + 2 * lead_ * (place + 0.5) / places;
        const Departure found = best_around(parking, time, window.arrival - time, 1);
        if (found.delta_v < best.delta_v) best = found;
    }
    return best;
}

}  // namespace nebula
