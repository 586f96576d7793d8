#include "prediction/course.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/angles.h"
#include "prediction/aim_watcher.h"
#include "simulation/run/node_search.h"

namespace nebula {
namespace {

constexpr std::size_t most_points = 4096;
constexpr std::size_t most_marks = 200;

class Plotter {
public:
    Plotter(Simulation simulation, std::size_t ship, const CourseOptions& options)
        : run_(std::move(simulation)), ship_(ship), options_(options) {
        run_.take_impacts();
        run_.take_maneuvers();
        run_.forget_belts();
        const auto is_ship = [&](std::size_t body) {
            return run_.system().bodies[body].kind == BodyKind::ship;
        };
        std::optional<std::size_t> target;
        for (std::size_t body = 0; options.target && body < run_.system().bodies.size(); ++body) {
            if (body != ship && run_.is_alive(body) && run_.name(body) == options.target)
                target = body;
        }
        if (std::ranges::none_of(options.reference.value_or(Center{}), is_ship) &&
            !(target && is_ship(*target)))
            run_.forget_ships(ship);
        hierarchy_ = run_.hierarchy();
        begin_leg(options.reference ? *options.reference : run_.center_for(ship));
        end_ = options.span ? run_.time() + *options.span : HUGE_VAL;
        if (target) aim_.emplace(run_, ship, *target, options.aims_from);
    }

    Course plot(const Progress& progress) {
        const std::int64_t last_step = run_.steps_taken() + options_.most_steps;
        // The search for a node steps a copy, and reports after each stretch.
        std::int64_t searched = 0;
        const Progress search([&](double /*share*/) {
            progress.report(0);
            searched += NodeSearch::stretch;
            course_.cut_short = searched > 10 * options_.most_steps;
            return !course_.cut_short;
        });
        for (std::size_t round = 1; run_.is_alive(ship_); ++round) {
            if (!coasts_ && !run_.has_plan(ship_)) begin_coasting();
            if (run_.time() >= end_ || angle_left_ <= 0 || stays_down()) break;
            course_.cut_short = run_.steps_taken() >= last_step;
            if (course_.cut_short) break;
            try {
                step(search);
            } catch (const Canceled&) {
                if (course_.cut_short) break;
                throw;
            }
            if (round % 64 == 0) progress.report(0);
        }
        if (aim_) course_.aim = std::move(*aim_).finish();
        return std::move(course_);
    }

private:
    bool stays_down() const {
        return coasts_ && run_.landed_on(ship_) &&
               (has_landed_ || run_.system().bodies[ship_].throttle == Vec3(0));
    }

    std::optional<std::size_t> primary() const {
        return hierarchy_.primary(ship_, run_.state(ship_).position);
    }

    State relative(const Center& center, double time) const {
        return run_.state_at(ship_, time) - run_.center_at(center, time);
    }

    void begin_leg(const Center& center) {
        center_ = center;
        leg_angle_ = 0;
        course_.legs.push_back(
            {names_of(run_.system(), center),
             Path(ship_, most_points, {run_.time(), relative(center, run_.time())})});
    }

    /// Of a long wait in one orbit, only the first turns and the last are kept.
    void drop_repeats() {
        const auto is_turn = [](const Course::Mark& mark) { return is_apsis(mark.kind); };
        const std::size_t count = course_.legs.size();
        if (count > 1 && course_.legs[count - 2].center == course_.legs.back().center &&
            std::ranges::all_of(course_.legs.back().marks, is_turn))
            course_.legs.pop_back();
        begin_leg(center_);
    }

    /// From here on it goes once around, or well out of sight.
    void begin_coasting() {
        const bool first = !std::exchange(coasts_, true);
        const Center above = run_.center_for(ship_);
        const double mu = center_gm(run_.system(), above);
        const State state = relative(above, run_.time());
        const double pace =
            length(state.position) /
            std::max(length(state.velocity), std::sqrt(mu / length(state.position)));
        double span = std::isfinite(pace) && pace > 0 ? 20 * pace : 100;
        if (mu > 0) {
            const Elements conic = to_elements(state, mu);
            if (first && !run_.landed_on(ship_))
                course_.orbit = {center_label(run_.system(), above),
                                 above.size() > 1 ? 0 : run_.system().bodies[above.front()].radius,
                                 conic.period(mu), conic};
            // From a moon or a planet it goes on until it is out.
            span = std::min(2 * conic.period(mu), (hierarchy_.primary(above.front(), {}) ? 1e4
                                                   : conic.is_bound()                    ? 1e3
                                                                                         : 20) *
                                                      pace);
        }
        if (options_.span) return;
        end_ = run_.time() + span;
        angle_left_ = 2 * pi;
    }

    void mark(EventKind kind, double time, std::size_t other, double distance, const Vec3& position,
              Fate fate = Fate::none) {
        std::vector<Course::Mark>& marks = course_.legs.back().marks;
        if (!is_apsis(kind) || marks.size() < most_marks)
            marks.push_back({kind, time, position, run_.name(other),
                             distance - run_.system().bodies[other].radius, fate});
    }

    void mark_turns(double from, double to) {
        const State ship_before = run_.state_at(ship_, from);
        const State ship_after = run_.state_at(ship_, to);

        for (std::size_t other = 0; other < run_.system().bodies.size(); ++other) {
            if (!run_.is_alive(other) || run_.system().bodies[other].mass == 0) continue;
            const bool is_primary = other == primary_;
            // Around a pair, the distance to one of them turns with each of their own orbits.
            if (is_primary && center_.size() > 1 && other == center_.front()) continue;
            const State after = ship_after - run_.state_at(other, to);
            const double reach = approach_spheres * hierarchy_.sphere_of_influence(other);
            if (!is_primary &&
                (length(after.position) > reach || hierarchy_.is_within(primary_, other)))
                continue;
            const State before = ship_before - run_.state_at(other, from);
            const bool is_home =
                is_primary && (includes(center_, other) || (options_.reference && other == home_));
            const TurnFinder finder{is_home ? TurnFinder::Wanted::either
                                            : TurnFinder::Wanted::nearest};
            const auto state_at = [&](double time) { return relative({other}, time); };
            const auto turn = finder.find(from, to, before, after, state_at);
            if (!turn) continue;
            const State there = state_at(turn->time);
            if (is_home && is_circle(eccentricity_at_apsis(there, run_.system().bodies[other].gm),
                                     ApsisUse::planning))
                continue;
            mark(is_home ? apsis_kind(*turn) : EventKind::closest_approach, turn->time, other,
                 length(there.position), relative(center_, turn->time).position);
        }
    }

    void step(const Progress& progress) {
        const double from = run_.time();
        const double to = std::min(run_.look_ahead(1, progress), end_);
        note_maneuvers();
        if (!run_.is_alive(ship_)) return;
        if (!home_) home_ = primary_ = primary();
        const State first = relative(center_, from);
        const State last = relative(center_, to);
        Path& path = course_.legs.back().path;
        path.extend(to, [&](double time) { return relative(center_, time); });
        if (!run_.landed_on(ship_)) mark_turns(from, to);
        if (aim_) aim_->watch(from, to, course_.legs.size() - 1, center_, hierarchy_);
        const double turned = angle_between(first.position, last.position);
        angle_left_ -= options_.reference ? 0 : turned;
        leg_angle_ += turned;
        run_.advance_to(to);
        for (const Event& landing : run_.take_ship_events()) {
            if (landing.body != ship_ || landing.kind != EventKind::landing) continue;
            has_landed_ = true;
            mark(EventKind::impact, landing.time, landing.other, landing.distance(), last.position,
                 landing.fate);
        }
        for (const Event& impact : run_.take_impacts()) {
            if (impact.body == ship_)
                mark(EventKind::impact, impact.time, impact.other, impact.distance(), last.position,
                     impact.fate);
            if (aim_ && impact.body == ship_)
                aim_->note_impact(impact, course_.legs.size() - 1, center_);
            hierarchy_ = run_.hierarchy();
        }
        hierarchy_.update([&](std::size_t body) { return run_.state(body).position; });
        if (run_.is_alive(ship_)) primary_ = primary();
        note_maneuvers();
        if (run_.is_alive(ship_) && (leg_angle_ > 4 * pi || course_.legs.back().path.is_full()))
            drop_repeats();
        if (!run_.is_alive(ship_) || options_.reference || center_.empty() ||
            hierarchy_.is_within(primary_, run_.heir(center_.front())))
            return;
        mark(EventKind::escape, to, center_.front(), length(last.position), last.position);
        begin_leg(run_.center_for(ship_));
        if (coasts_) begin_coasting();
    }

    void note_maneuvers() {
        for (ManeuverReport& report : run_.take_maneuvers()) {
            if (report.ship != ship_) continue;
            if (report.failure.empty() && run_.is_alive(ship_)) {
                const State now = relative(center_, run_.time());
                course_.legs.back().path.turn(now);
                if (aim_) aim_->note_burn();
                mark(EventKind::maneuver, report.time, report.reference.value_or(ship_),
                     distance(report.state.position, report.reference_state.position),
                     now.position);
                home_ = primary();
                if (const Center around = run_.center_for(ship_);
                    !options_.reference && around != center_)
                    begin_leg(around);
            }
            course_.maneuvers.push_back(std::move(report));
        }
    }

    Simulation run_;
    std::size_t ship_;
    CourseOptions options_;
    Hierarchy hierarchy_;
    Center center_;
    std::optional<std::size_t> primary_;
    std::optional<std::size_t> home_;  ///< Its primary at the start, or at its last burn.
    bool coasts_ = false;
    bool has_landed_ = false;
    double leg_angle_ = 0;
    double end_ = 0;
    double angle_left_ = HUGE_VAL;
    Course course_;
    std::optional<AimWatcher> aim_;
};

}  // namespace

const Course::Mark* Course::next_encounter(double time) const {
    for (const Leg& leg : legs) {
        for (const Mark& mark : leg.marks) {
            if (mark.time > time &&
                (mark.kind == EventKind::impact || mark.kind == EventKind::closest_approach))
                return &mark;
        }
    }
    return nullptr;
}

Course plot_course(Simulation simulation, std::size_t ship, const CourseOptions& options,
                   const Progress& progress) {
    return Plotter(std::move(simulation), ship, options).plot(progress);
}

std::vector<ManeuverReport> fly_plan(Simulation& simulation, std::size_t ship,
                                     const Progress& progress) {
    simulation.take_maneuvers();
    for (std::size_t round = 1; simulation.has_plan(ship); ++round) {
        const double known = simulation.look_ahead(1, progress);
        if (simulation.has_plan(ship)) simulation.advance_to(known);
        if (round % 64 == 0) progress.report(0);
    }
    std::vector<ManeuverReport> reports = simulation.take_maneuvers();
    std::erase_if(reports, [&](const ManeuverReport& report) { return report.ship != ship; });
    return reports;
}

std::string describe(const Course::Aim& aim, Units units) {
    if (!aim.approach) return "No approach to " + aim.target;
    const std::string speed = format_quantity(aim.approach->speed, Dimension::speed, units);
    return aim.approach->hits ? fmt::format("Hits {} at {}", aim.target, speed)
                              : fmt::format("Closest: {} {} {}, at {}",
                                            format_quantity(aim.approach->distance - aim.radius,
                                                            Dimension::length, units),
                                            aim.radius > 0 ? "above" : "from", aim.target, speed);
}

std::string describe(const Course& course, double time, Units units) {
    const auto length_of = [&](double length) {
        return format_quantity(length, Dimension::length, units);
    };
    const auto time_of = [&](double moment) {
        return format_quantity(moment, Dimension::time, units);
    };
    std::string text;
    if (const auto& orbit = course.orbit) {
        const Elements& conic = orbit->elements;
        text = fmt::format("Periapsis {} above {}, ",
                           length_of(conic.periapsis() - orbit->primary_radius), orbit->primary);
        text += conic.is_bound() ? fmt::format("apoapsis {}, period {}.\n",
                                               length_of(conic.apoapsis() - orbit->primary_radius),
                                               time_of(orbit->period))
                                 : "and then it escapes.\n";
    }
    const Course::Mark* next = course.next_encounter(time);
    if (next == nullptr && course.legs.size() > 1) {
        const Course::Leg& last = course.legs.back();
        if (!last.center.empty() && last.center != course.legs.front().center &&
            !last.path.points().empty() && last.path.points().front().time > time)
            return text + fmt::format("Goes around {} from time {}.", center_label(last.center),
                                      time_of(last.path.points().front().time));
    }
    if (next == nullptr)
        return text + (course.cut_short ? "The path is too long to follow to its end."
                                        : "No encounter or impact.");
    return text + (next->kind == EventKind::impact
                       ? fmt::format("{} at time {}.", next->meeting(), time_of(next->time))
                       : fmt::format("Passes {} above {} at time {}.", length_of(next->altitude),
                                     next->other, time_of(next->time)));
}

}  // namespace nebula
