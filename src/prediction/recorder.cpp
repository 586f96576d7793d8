#include "prediction/recorder.h"

#include <algorithm>

namespace nebula {

Event event_of(const ManeuverReport& report) {
    return {.time = report.time,
            .kind = EventKind::maneuver,
            .body = report.ship,
            .other = report.reference.value_or(report.ship),
            .state = report.state,
            .other_state = report.reference ? report.reference_state : report.state,
            .maneuver = report.number};
}

Recorder::Recorder(Simulation& simulation, EventSink sink, const std::optional<PathOptions>& paths)
    : simulation_(simulation), sink_(std::move(sink)) {
    if (!paths) return;
    reference_ = paths->reference;
    const double now = simulation.time();
    for (std::size_t body = 0;
         body < simulation.system().bodies.size() && paths_.size() < paths->max_paths; ++body) {
        if (simulation.is_alive(body))
            paths_.emplace_back(body, paths->max_points, PathPoint{now, relative_state(body, now)});
    }
}

Recorder::Recorder(const Recorder& other, Simulation& simulation, EventSink sink)
    : simulation_(simulation),
      sink_(std::move(sink)),
      watcher_(other.watcher_),
      reference_(other.reference_),
      paths_(other.paths_),
      maneuvers_(other.maneuvers_) {}

State Recorder::relative_state(std::size_t body, double time) const {
    return simulation_.state_at(body, time) - simulation_.center_at(reference_, time);
}

/// Returns those that fired.
std::vector<ManeuverReport> Recorder::take_reports() {
    std::vector<ManeuverReport> reports = simulation_.take_maneuvers();
    maneuvers_.insert(maneuvers_.end(), reports.begin(), reports.end());
    std::erase_if(reports, [](const ManeuverReport& report) { return !report.failure.empty(); });
    return reports;
}

void Recorder::step_toward(double time, const Progress& progress) {
    if (time == simulation_.time()) return;
    const double direction = time > simulation_.time() ? 1 : -1;
    const double known = simulation_.look_ahead(direction, progress);
    const double next = (time - known) * direction < 0 ? time : known;
    if (sink_) watcher_.scan(simulation_, direction);
    for (Path& path : paths_) {
        if (simulation_.is_alive(path.body()))
            path.extend(next, [&](double t) { return relative_state(path.body(), t); });
    }
    simulation_.advance_to(next, progress);
    std::vector<Event> events = simulation_.take_impacts();
    std::vector<Event> turns = simulation_.take_ship_events();
    for (const ManeuverReport& report : take_reports()) turns.push_back(event_of(report));
    for (const Event& turn : turns) {
        events.push_back(turn);
        const auto path = std::ranges::find(paths_, turn.body, &Path::body);
        if (path != paths_.end() && simulation_.is_alive(turn.body))
            path->turn(relative_state(turn.body, next));
    }
    if (!sink_) return;
    watcher_.collect(simulation_, events);
    sort_events(events, direction);
    for (const Event& event : events) sink_(event);
}

void Recorder::advance_to(double time, const Progress& progress) {
    if (!sink_ && paths_.empty()) {
        simulation_.advance_to(time, progress);
        simulation_.take_impacts();
        simulation_.take_ship_events();
        take_reports();
        return;
    }
    simulation_.check_span(time);
    const double from = simulation_.time();
    const Progress overall([&](double /*share*/) {
        progress.report((simulation_.time() - from) / (time - from));
        return true;
    });
    const std::size_t rounds_per_report =
        1 + 512 / (simulation_.system().bodies.size() + grain_count(simulation_.system()) + 8);
    for (std::size_t round = 1; simulation_.time() != time; ++round) {
        step_toward(time, overall);
        if (round % rounds_per_report == 0) overall.report(0);
    }
}

}  // namespace nebula
