#include "prediction/forecast.h"

#include "core/math/angles.h"

#include <algorithm>
#include <chrono>

#include "prediction/orbit_lines.h"
#include "prediction/orbit_sizes.h"

namespace nebula {
namespace {

/// The most that a body turns about any other between looks, in radians.
constexpr double look_angle = 0.15;
constexpr std::size_t most_line_marks = 100;
constexpr std::size_t most_courses = 30;

/// Steps times pairs of bodies: a second or two.
constexpr double work_limit = 4e8;

/// Of the many turns of a path that wobbles, only the nearest and the farthest are its apsides.
void keep_extremes(std::vector<Forecast::Mark>& marks) {
    const std::vector<Forecast::Mark> all = marks;
    std::erase_if(marks, [&](const Forecast::Mark& mark) {
        const double outward = mark.kind == EventKind::apoapsis    ? 1
                               : mark.kind == EventKind::periapsis ? -1
                                                                   : 0;
        return std::ranges::any_of(all, [&](const Forecast::Mark& other) {
            return other.kind == mark.kind &&
                   outward * (length(other.position) - length(mark.position)) > 0;
        });
    });
}

class Forecaster {
public:
    Forecaster(Simulation simulation, const ForecastSettings& settings)
        : simulation_(std::move(simulation)),
          start_(simulation_.time()),
          had_swarms_(!simulation_.system().swarms.empty()) {
        simulation_.take_impacts();
        simulation_.take_ship_events();
        simulation_.forget_belts();
        simulation_.gather_swarms();
        if (settings.step) simulation_.change_step(*settings.step);
        plan_courses(settings);
        const Center seen_from = course_options_.reference.value_or(Center{});
        simulation_.forget_ships(seen_from.size() == 1 ? std::optional(seen_from.front())
                                                       : std::nullopt);
        const System now = simulation_.snapshot();
        for (std::size_t i = 0; i < simulation_.system().bodies.size(); ++i) {
            if (simulation_.is_alive(i)) living_.push_back(i);
        }
        const bool adaptive = now.integrator == Method::adaptive;
        const auto bodies = static_cast<double>(living_.size());
        step_limit_ = settings.steps
                          ? *settings.steps
                          : static_cast<std::int64_t>(
                                work_limit / (bodies * (bodies + 20) * (adaptive ? 10 : 1)));
        counts_steps_ = settings.steps.has_value();
        step_limit_ += simulation_.steps_taken();
        states_.resize(simulation_.system().bodies.size());
        read_states();
        plan(now,
             settings.steps
                 ? std::optional(adaptive ? 1e100 : now.step * static_cast<double>(*settings.steps))
                 : settings.span);
    }

    Forecast run(const ForecastSink& sink) {
        auto next_report = std::chrono::steady_clock::now();
        const Progress progress([&](double /*share*/) {
            if (!sink || std::chrono::steady_clock::now() < next_report) return true;
            const bool go_on = sink(forecast_);
            next_report = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
            return go_on;
        });
        try {
            // A ship that waits for years must not hold up all other paths.
            plot_courses(20000, progress);
            while (look(progress)) progress.report(0);
            plot_courses(course_options_.most_steps, progress);
        } catch (const Canceled&) {
            return std::move(forecast_);
        } catch (const std::exception& error) {
            forecast_.shortfall = error.what();
        }
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            if (tracks_[i].angle_left != HUGE_VAL) keep_extremes(forecast_.lines[i].marks);
            if (tracks_[i].farthest == 0 ||
                is_circle(eccentricity_between(tracks_[i].nearest, tracks_[i].farthest),
                          ApsisUse::drawing))
                std::erase_if(forecast_.lines[i].marks, [](const Forecast::Mark& mark) {
                    return mark.kind != EventKind::impact;
                });
        }
        for (const auto& [ship, course] : forecast_.courses) {
            const auto& marks = course.legs.back().marks;
            if (!marks.empty() && marks.back().kind == EventKind::impact)
                forecast_.impacts.push_back(
                    {marks.back().time, ship, marks.back().other, marks.back().fate});
        }
        std::ranges::stable_sort(forecast_.impacts, {}, &Forecast::Impact::time);
        forecast_.finished = true;
        return std::move(forecast_);
    }

private:
    struct Track {
        std::size_t body = 0;
        Center center;   ///< What it is drawn around.
        Center primary;  ///< What its apsides are of.
        double until = 0;
        double limit = HUGE_VAL;       ///< It ends this far from the center.
        double angle_left = HUGE_VAL;  ///< Or when it has gone this far around.
        double nearest = HUGE_VAL;     ///< To the primary.
        double farthest = 0;
    };

    State state_of(const std::vector<State>& states, const Center& center) const {
        return center_state(simulation_.system(), center,
                            [&](std::size_t body) { return states[body]; });
    }

    State relative(const std::vector<State>& states, std::size_t body, const Center& center) const {
        return states[body] - state_of(states, center);
    }

    /// The simulation's numbers for a center in its snapshot.
    Center in_simulation(Center center) const {
        for (std::size_t& body : center) body = living_[body];
        return center;
    }

    void plan_courses(const ForecastSettings& settings) {
        const System& system = simulation_.system();
        const Names wanted = settings.reference.value_or(Names{});
        Center reference;
        for (std::size_t i = 0; i < system.bodies.size(); ++i) {
            if (!simulation_.is_alive(i)) continue;
            if (std::ranges::count(wanted, system.bodies[i].name) > 0) reference.push_back(i);
            if (system.bodies[i].kind == BodyKind::ship && !system.bodies[i].pinned &&
                !includes(reference, i) && ships_.size() < most_courses)
                ships_.push_back(i);
        }
        // Once all that it named are gone, each path is around its own center again.
        if (settings.reference && reference.empty() == wanted.empty())
            course_options_.reference = reference;
        course_options_.span = settings.span;
        if (settings.steps)
            course_options_ = {system.integrator == Method::adaptive
                                   ? 1e100
                                   : system.step * static_cast<double>(*settings.steps),
                               course_options_.reference, *settings.steps};
        course_options_.target = settings.target;
        if (!ships_.empty()) with_ships_ = simulation_;
    }

    void plot_courses(std::int64_t most_steps, const Progress& progress) {
        CourseOptions options = course_options_;
        options.most_steps = std::min(options.most_steps, most_steps);
        for (const std::size_t ship : ships_) {
            const auto known = forecast_.courses.find(with_ships_->name(ship));
            if (known != forecast_.courses.end() && !known->second.cut_short) continue;
            Course course = plot_course(*with_ships_, ship, options, progress);
            forecast_.courses[with_ships_->name(ship)] = std::move(course);
        }
    }

    void read_states() {
        for (const std::size_t body : living_)
            states_[body] = simulation_.state(simulation_.heir(body));
    }

    void plan(const System& now, std::optional<double> span) {
        const auto orbits = osculating_orbits(now);
        const Peers peers(now, orbits);
        const double limit = std::max(3 * size_of(now), 1.5 * widest_apoapsis(now));
        const std::optional<Center>& reference = course_options_.reference;
        const double reference_span =
            reference ? span_to_show(find_center(now, names_of(simulation_.system(), *reference)),
                                     orbits, limit)
                      : 0;
        const auto once_around = [&](std::size_t i) {
            return orbits[i] ? span_to_show(*orbits[i], limit) : 0;
        };
        double peer_span = 0;
        for (std::size_t i = 0; i < orbits.size(); ++i)
            peer_span = std::max(peer_span, peers.has(i) ? once_around(i) : 0);

        for (std::size_t i = 0; i < std::min(living_.size(), crowd_size); ++i) {
            const bool stands_still = reference && !reference->empty()
                                          ? *reference == Center{living_[i]}
                                          : now.bodies[i].pinned;
            if (stands_still || now.bodies[i].kind == BodyKind::ship) continue;
            Track track{.body = living_[i]};
            if (orbits[i] && !peers.has(i)) track.primary = in_simulation(orbits[i]->center);
            // Whoever draws the path would look for that center without the swarms' mass.
            const Center shared = had_swarms_ ? Center{} : in_simulation(peers.center());
            track.center = reference.value_or(peers.has(i) ? shared : track.primary);
            const bool is_at_home =
                !track.primary.empty() && std::ranges::is_permutation(track.primary, track.center);
            // Seen from a body that orbits, the others loop once in each of its orbits.
            double own = std::max({once_around(i), peers.has(i) ? peer_span : 0,
                                   is_at_home ? 0 : 2 * reference_span});
            // In the world's frame, a moon goes on for as long as what it goes around.
            for (std::size_t above = i; reference == Center{} && orbits[above];
                 above = orbits[above]->primary)
                own = std::max(own, once_around(above));
            // A body alone with its swarm only drifts, perhaps by no more than rounding.
            const double speed = had_swarms_ ? 0 : length(now.bodies[i].state.velocity);
            track.until =
                start_ +
                span.value_or(own > 0 || orbits.size() > 1 || speed == 0 ? own : limit / speed);
            if (!span) track.limit = limit;
            // A twin's or a moon's pull makes the conic's period a poor guess, so the angle
            // decides.
            if (!span && is_at_home && orbits[i]->elements.is_bound()) {
                track.until += 2 * own;
                track.angle_left = 2 * pi;
            }
            tracks_.push_back(track);
            forecast_.lines.push_back(
                {{names_of(simulation_.system(), track.center),
                  Path(track.body, 2048, {start_, relative(states_, track.body, track.center)})},
                 now.bodies[i].name});
        }
    }

    /// The time in which a body may turn by a radian about a heavier one or its center.
    double time_scale(const Track& track) const {
        const std::vector<Body>& bodies = simulation_.system().bodies;
        double squared = HUGE_VAL;
        for (const std::size_t other : living_) {
            if (other == track.body || (bodies[other].gm == 0 && !includes(track.center, other)) ||
                !simulation_.is_alive(other))
                continue;
            const State apart = states_[track.body] - states_[other];
            const double distance = length_squared(apart.position);
            squared = std::min({squared, distance / length_squared(apart.velocity),
                                distance * std::sqrt(distance) / bodies[other].gm});
        }
        return std::sqrt(squared);
    }

    /// Goes on to the next look, and says whether there will be another.
    bool look(const Progress& progress) {
        const double from = simulation_.time();
        double stride = HUGE_VAL;
        double end = HUGE_VAL;
        for (const Track& track : tracks_) {
            if (track.until <= from) continue;
            stride = std::min(stride, look_angle * time_scale(track));
            end = std::min(end, track.until);
        }
        if (end == HUGE_VAL) return false;
        if (simulation_.steps_taken() >= step_limit_ && !(counts_steps_ && end < 1e99)) {
            if (!counts_steps_)
                forecast_.shortfall = "it would take too many steps; choose a longer step";
            return false;
        }
        // Never less than a step, since the path has no finer bends.
        const double to =
            std::min(std::max(from + stride, simulation_.look_ahead(1, progress)), end);
        if (!(to > from)) return false;
        const std::vector<State> before = states_;
        simulation_.advance_to(to, progress);
        read_states();
        const std::vector<Event> impacts = simulation_.take_impacts();
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            if (tracks_[i].until > from)
                extend(tracks_[i], forecast_.lines[i], before, from, impacts);
        }
        for (const Event& impact : impacts)
            if (simulation_.system().bodies[impact.body].kind != BodyKind::ship)
                forecast_.impacts.push_back({impact.time, simulation_.name(impact.body),
                                             simulation_.name(impact.other), impact.fate});
        for (const Event& graze : simulation_.take_ship_events()) {
            if (graze.kind == EventKind::graze)
                forecast_.impacts.push_back({graze.time, simulation_.name(graze.body),
                                             simulation_.name(graze.other), graze.fate});
        }
        forecast_.reached = to;
        return true;
    }

    void extend(Track& track, Forecast::Line& line, const std::vector<State>& before, double from,
                const std::vector<Event>& impacts) {
        const double span = simulation_.time() - from;
        const auto between = [&](const State& first, const State& last, double time) {
            return hermite(first, last, span, (time - from) / span);
        };
        const auto center_at = [&](double time) {
            return between(state_of(before, track.center), state_of(states_, track.center), time);
        };
        const State first = relative(before, track.body, track.center);
        State last = relative(states_, track.body, track.center);
        double to = simulation_.time();
        for (const Event& impact : impacts) {
            if (impact.body == track.body) {
                last =
                    impact.state - (track.center == Center{impact.other} ? impact.other_state
                                                                         : center_at(impact.time));
                track.until = to = impact.time;
                line.marks.push_back({EventKind::impact, to, last.position});
            } else if (impact.other == track.body) {
                line.marks.push_back(
                    {EventKind::impact, impact.time,
                     impact.other_state.position - center_at(impact.time).position});
            }
        }
        if (!(to > from)) return;
        const auto state_at = [&](double time) {
            return time == to ? last : hermite(first, last, to - from, (time - from) / (to - from));
        };
        const double turned = angle_between(first.position, last.position);
        const bool is_around = turned >= track.angle_left;
        line.path.extend(is_around ? std::lerp(from, to, track.angle_left / turned) : to, state_at);
        track.angle_left -= turned;
        const bool orphaned = !std::ranges::all_of(
            track.center, [&](std::size_t body) { return simulation_.is_alive(body); });
        if (is_around || line.path.is_full() ||
            length(last.position) >
                track.limit + length(line.path.points().front().state.position) ||
            orphaned)
            track.until = to;
        if (track.primary.empty() || to != simulation_.time()) return;

        const State early = relative(before, track.body, track.primary);
        const State late = relative(states_, track.body, track.primary);
        track.nearest = std::min(track.nearest, length(late.position));
        track.farthest = std::max(track.farthest, length(late.position));
        auto turn = TurnFinder{}.find(from, to, early, late,
                                      [&](double time) { return between(early, late, time); });
        if (!turn && from == start_) turn = TurnFinder{}.find_at_start(from, early, late);
        if (turn && line.marks.size() < most_line_marks)
            line.marks.push_back({apsis_kind(*turn), turn->time, state_at(turn->time).position});
    }

    Simulation simulation_;
    std::optional<Simulation> with_ships_;
    std::vector<std::size_t> ships_;
    CourseOptions course_options_;
    double start_;
    bool had_swarms_;
    std::int64_t step_limit_ = 0;
    bool counts_steps_ = false;
    std::vector<std::size_t> living_;  ///< At the start.
    std::vector<State> states_;        ///< A body that is gone has its heir's.
    std::vector<Track> tracks_;        ///< One for each line.
    Forecast forecast_;
};

}  // namespace

Forecast make_forecast(Simulation simulation, const ForecastSettings& settings,
                       const ForecastSink& sink) {
    if (!settings.on) return {.finished = true};
    const double start = simulation.time();
    try {
        return Forecaster(std::move(simulation), settings).run(sink);
    } catch (const std::exception& error) {
        return {.reached = start, .finished = true, .shortfall = error.what()};
    }
}

}  // namespace nebula
