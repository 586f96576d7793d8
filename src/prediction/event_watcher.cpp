#include "prediction/event_watcher.h"

#include <algorithm>

#include "core/math/bisect.h"
#include "core/math/vectorized.h"
#include "core/work/parallel.h"
#include "simulation/analysis/escape.h"

namespace nebula {
namespace {

/// Apsides are turns of either kind; a closest approach is only the nearest.
TurnFinder finder_of(bool apsides, double direction) {
    return {apsides ? TurnFinder::Wanted::either : TurnFinder::Wanted::nearest, direction};
}

/// Whether a step is a large enough part of an orbit to hold several turns.
inline bool is_long(double distance_squared, double gm, double duration) {
    const double fall = 4 * duration * duration * gm / distance_squared;
    return fall * fall > distance_squared;
}

/// Bodies over one step, as columns, so that a crowd of them is sifted with vectors.
class Passers {
public:
    struct Row {
        State before;
        State after;
        double gm = 0;
        double rank = 0;  ///< As in the hierarchy; massless bodies come last.
    };

    explicit Passers(std::size_t count)
        : before_(count), after_(count), gms_(count), ranks_(count) {}

    void set(std::size_t index, const Row& row) {
        before_.set(index, row.before);
        after_.set(index, row.after);
        gms_[index] = row.gm;
        ranks_[index] = row.rank;
    }

    /// Sets each of `marks`, for the rows from `first` on, to 0 unless that body is lighter than
    /// `passed` and may have been at its closest to it, within `sphere`, during the step.
    void mark(const Row& passed, double sphere, double duration, std::size_t first,
              std::span<double> marks) const {
        const std::size_t stride = before_.position.stride();
        const std::array columns{before_.position.data() + first, before_.velocity.data() + first,
                                 after_.position.data() + first, after_.velocity.data() + first};
        const double* const gms = gms_.data() + first;
        const double* const ranks = ranks_.data() + first;
        vectorized([=, marked = marks.data(), count = marks.size()] {
#pragma omp simd
            for (std::size_t i = 0; i < count; ++i) {
                const double x0 = columns[0][i] - passed.before.position.x;
                const double y0 = columns[0][i + stride] - passed.before.position.y;
                const double z0 = columns[0][i + 2 * stride] - passed.before.position.z;
                const double rate0 =
                    duration * (x0 * (columns[1][i] - passed.before.velocity.x) +
                                y0 * (columns[1][i + stride] - passed.before.velocity.y) +
                                z0 * (columns[1][i + 2 * stride] - passed.before.velocity.z));
                const double x = columns[2][i] - passed.after.position.x;
                const double y = columns[2][i + stride] - passed.after.position.y;
                const double z = columns[2][i + 2 * stride] - passed.after.position.z;
                const double vx = columns[3][i] - passed.after.velocity.x;
                const double vy = columns[3][i + stride] - passed.after.velocity.y;
                const double vz = columns[3][i + 2 * stride] - passed.after.velocity.z;
                const double rate = duration * (x * vx + y * vy + z * vz);
                // A rate within rounding of 0 counts as a turn.
                const double turns = rate0 < 0 && rate >= 1e-6 * rate0 ? 1 : 0;
                const double may =
                    is_long(x0 * x0 + y0 * y0 + z0 * z0, gms[i] + passed.gm, duration) ? 1 : turns;
                // Never less than the square of the sphere plus twice the step's travel.
                const double reach =
                    2 * sphere * sphere + 8 * duration * duration * (vx * vx + vy * vy + vz * vz);
                const double near = x * x + y * y + z * z < reach ? may : 0;
                marked[i] = ranks[i] > passed.rank ? near : 0;
            }
        });
    }

private:
    Motion before_;
    Motion after_;
    std::vector<double> gms_;
    std::vector<double> ranks_;
};

}  // namespace

void EventWatcher::take_census(const Simulation& simulation) {
    const std::vector<Body>& bodies = simulation.system().bodies;
    std::vector<double> masses(bodies.size());
    massive_.clear();
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        if (simulation.is_alive(body)) masses[body] = bodies[body].mass;
        if (masses[body] > 0) massive_.push_back(body);
    }
    hierarchy_ = Hierarchy(masses);
    hierarchy_time_ = NAN;
    states_.resize(bodies.size());
    seen_.assign(bodies.size(), {});
    ahead_.clear();
}

void EventWatcher::move_hierarchy(const Simulation& simulation, double time) {
    if (time == hierarchy_time_) return;
    for (const std::size_t body : massive_) states_[body] = simulation.state_at(body, time);
    hierarchy_.update([&](std::size_t body) { return states_[body].position; });
    companions_ = Companions(simulation.system(), hierarchy_, states_);
    hierarchy_time_ = time;
}

const State& EventWatcher::start_state(const Simulation& simulation, std::size_t body,
                                       double time) {
    if (starts_[body].first != time) starts_[body] = {time, simulation.state_at(body, time)};
    return starts_[body].second;
}

void EventWatcher::scan(const Simulation& simulation, double direction) {
    const auto is_alive = [&](std::size_t body) { return simulation.is_alive(body); };
    if (std::exchange(direction_, direction) != direction ||
        !std::ranges::all_of(massive_, is_alive)) {
        take_census(simulation);
    }
    starts_.assign(seen_.size(), {NAN, {}});
    due_.clear();
    for (std::size_t body = 0; body < seen_.size(); ++body) {
        if (!is_alive(body) || simulation.system().bodies[body].pinned ||
            simulation.landed_on(body))
            continue;
        const Simulation::Span span = simulation.span(body);
        if (span.end == seen_[body].until) continue;
        due_.push_back({body, span});
        if (span.start == seen_[body].until) continue;
        move_hierarchy(simulation, span.start);
        seen_[body] = {span.start,
                       hierarchy_.primary(body, simulation.state_at(body, span.start).position)};
    }

    // Most bodies share one step, and the hierarchy is found once for them all.
    const auto times_of = [](const Due& due) { return std::pair(due.span.end, due.span.start); };
    if (!std::ranges::is_sorted(due_, {}, times_of)) std::ranges::stable_sort(due_, {}, times_of);
    for (auto first = due_.begin(); first != due_.end();) {
        const auto last =
            std::ranges::upper_bound(first, due_.end(), times_of(*first), {}, times_of);
        scan_together(simulation, {first, last});
        first = last;
    }
}

void EventWatcher::scan_together(const Simulation& simulation, std::span<const Due> steps) {
    const double end = steps.front().span.end;
    move_hierarchy(simulation, end);
    EscapeJudge judge(simulation.system(), states_, massive_);
    for (const Due& due : steps) {
        if (simulation.system().bodies[due.body].mass == 0)
            states_[due.body] = simulation.state_at(due.body, end);
        scan_body(simulation, due, judge);
    }
    find_approaches(simulation, steps);
}

void EventWatcher::scan_body(const Simulation& simulation, const Due& due, EscapeJudge& judge) {
    const std::size_t body = due.body;
    const auto primary = hierarchy_.primary(body, states_[body].position);
    const auto former = std::exchange(seen_[body].primary, primary);
    seen_[body].until = due.span.end;
    if (!primary) return;

    const Center pair = companions_.has_any(*primary)
                            ? companions_.center_for(body, states_[body].position, *primary)
                            : Center{};
    if (pair.size() > 1) {
        find_turns(simulation, due, pair, true);
    } else if (may_turn(simulation, due, *primary, true)) {
        find_turns(simulation, due, {*primary}, true);
    }
    if (former && !hierarchy_.is_within(primary, *former)) {
        const double edge = hierarchy_.sphere_of_influence(*former);
        add(simulation, EventKind::escape, body, {*former},
            bisect(due.span.start, due.span.end, [&](double time) {
                return length(simulation.state_at(body, time).position -
                              simulation.state_at(*former, time).position) >= edge;
            }));
    }
    if (!hierarchy_.primary(*primary, {})) find_escape(simulation, due, *primary, judge);
}

void EventWatcher::find_approaches(const Simulation& simulation, std::span<const Due> steps) {
    if (hierarchy_.count() < 2) return;
    sweep_.arrange(steps.size(), [&](std::size_t i) { return states_[steps[i].body].position; });
    const auto [start, end] = steps.front().span;
    const double duration = end - start;
    std::vector<double> ranks(states_.size(), HUGE_VAL);
    for (std::size_t rank = 0; rank < hierarchy_.count(); ++rank)
        ranks[hierarchy_.body_at(rank)] = static_cast<double>(rank);
    const auto row_of = [&, from = start](std::size_t body) {
        return Passers::Row{start_state(simulation, body, from), states_[body],
                            simulation.system().bodies[body].gm, ranks[body]};
    };
    const Vec3 drift = states_[hierarchy_.body_at(0)].velocity;
    const std::span<const Sweep::Point> all = sweep_.all();
    double fastest = 0;
    Passers passers(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::size_t body = steps[all[i].index].body;
        passers.set(i, row_of(body));
        fastest = std::max(fastest, length(states_[body].velocity - drift));
    }
    // Everything orbits the heaviest, so nothing merely passes it.
    std::vector<Passers::Row> passed;
    passed.reserve(hierarchy_.count());
    for (std::size_t rank = 1; rank < hierarchy_.count(); ++rank)
        passed.push_back(row_of(hierarchy_.body_at(rank)));

    constexpr std::size_t grain = 128;
    std::vector<std::vector<BodyPair>> found(passed.size() / grain + 1);
    parallel_for(passed.size(), grain, [&](std::size_t first, std::size_t last) {
        std::vector<double> marks;
        for (std::size_t i = first; i < last; ++i) {
            const std::size_t other = hierarchy_.body_at(i + 1);
            const State& place = passed[i].after;
            const double sphere = approach_spheres * hierarchy_.sphere_of_influence(other);
            const double reach =
                sphere + 2 * (fastest + length(place.velocity - drift)) * std::abs(duration);
            sweep_.for_near(place.position, reach, [&](std::span<const Sweep::Point> near) {
                marks.resize(std::max(marks.size(), near.size()));
                passers.mark(passed[i], sphere, duration,
                             static_cast<std::size_t>(near.data() - all.data()),
                             std::span(marks).first(near.size()));
                for (std::size_t k = 0; k < near.size(); ++k) {
                    if (marks[k] == 0) continue;
                    const auto [r, v] = states_[steps[near[k].index].body] - place;
                    if (length(r) < sphere + 2 * length(v) * std::abs(duration))
                        found[first / grain].emplace_back(near[k].index, other);
                }
            });
        }
    });
    for (const std::vector<BodyPair>& pairs : found) {
        for (const auto& [index, other] : pairs) {
            if (!hierarchy_.is_within(seen_[steps[index].body].primary, other) &&
                may_turn(simulation, steps[index], other, false))
                find_turns(simulation, steps[index], {other}, false);
        }
    }
}

/// From the step's ends alone. False is certain.
bool EventWatcher::may_turn(const Simulation& simulation, const Due& due, std::size_t other,
                            bool apsides) {
    const State before = start_state(simulation, due.body, due.span.start) -
                         start_state(simulation, other, due.span.start);
    const std::vector<Body>& bodies = simulation.system().bodies;
    return finder_of(apsides, direction_)
               .turns_between(before, states_[due.body] - states_[other]) ||
           is_long(length_squared(before.position), mutual_gm(bodies[due.body], bodies[other]),
                   due.span.end - due.span.start);
}

void EventWatcher::find_turns(const Simulation& simulation, const Due& due, const Center& center,
                              bool apsides) {
    const std::size_t body = due.body;
    const Simulation::Span& span = due.span;
    const auto relative = [&](double time) {
        return simulation.state_at(body, time) - simulation.center_at(center, time);
    };
    const double gm = orbit_mu(simulation.system(), center, simulation.system().bodies[body].gm);
    State before = relative(span.start);
    const double distance = length(before.position);
    const double radians = std::abs(span.end - span.start) * std::sqrt(gm / distance) / distance;
    const int pieces = is_long(distance * distance, gm, span.end - span.start)
                           ? static_cast<int>(std::min(8 * radians, 4096.0))
                           : 1;
    double start = span.start;
    for (int piece = 1; piece <= pieces; ++piece) {
        const double end =
            piece == pieces ? span.end : span.start + (span.end - span.start) * piece / pieces;
        const State after = relative(end);
        if (const auto turn =
                finder_of(apsides, direction_).find(start, end, before, after, relative)) {
            const State there = relative(turn->time);
            if (apsides && !is_circle(eccentricity_at_apsis(there, gm), ApsisUse::event)) {
                add(simulation, apsis_kind(*turn), body, center, turn->time);
            } else if (!apsides &&
                       length(there.position) <
                           approach_spheres * hierarchy_.sphere_of_influence(center.front())) {
                add(simulation, EventKind::closest_approach, body, center, turn->time);
            }
        }
        start = end;
        before = after;
    }
}

void EventWatcher::find_escape(const Simulation& simulation, const Due& due, std::size_t root,
                               EscapeJudge& judge) {
    const std::size_t body = due.body;
    bool now = judge.has_escaped(body, states_[body], direction_);
    if (now && companions_.has_any(body)) {
        // One of a tight pair may outrun the escape speed, while the two stay where they are.
        const Center pair = companions_.group_of(body);
        const System& system = simulation.system();
        now = !is_bound(simulation.center_at(pair, due.span.end) - states_[root],
                        orbit_mu(system, {root}, center_gm(system, pair)));
    }
    if (std::exchange(seen_[body].escaped, now) || !now) return;
    std::vector<State> states(states_.size());
    const auto escaped = [&](double time) {
        for (const std::size_t other : massive_) states[other] = simulation.state_at(other, time);
        return EscapeJudge(simulation.system(), states, massive_)
            .has_escaped(body, simulation.state_at(body, time), direction_);
    };
    if (!escaped(due.span.start))
        add(simulation, EventKind::escape, body, {root},
            bisect(due.span.start, due.span.end, escaped));
}

void EventWatcher::add(const Simulation& simulation, EventKind kind, std::size_t body,
                       const Center& center, double time) {
    // A resumed run begins in the middle of a step, whose first part has been reported.
    if ((time - simulation.time()) * direction_ <= 0) return;
    ahead_.push_back({time, kind, body, center.front(), simulation.state_at(body, time),
                      simulation.center_at(center, time)});
}

void EventWatcher::collect(const Simulation& simulation, std::vector<Event>& events) {
    std::erase_if(ahead_, [&](const Event& event) {
        const bool passed = (simulation.time() - event.time) * direction_ >= 0;
        if (passed) events.push_back(event);
        return passed;
    });
}

}  // namespace nebula
