#include "api/running_system.h"

#include <algorithm>

#include <fmt/core.h>

using namespace nebula;

namespace nebula::api {

EventList::EventList(const EventList& other) : items(other.items) {
    for (nebula_event& event : items) event.reason = reasons_.emplace(event.reason).first->c_str();
}

void EventList::add(const Event& event, const std::string& failure) {
    static_assert(static_cast<int>(EventKind::impact) == NEBULA_IMPACT &&
                  static_cast<int>(EventKind::maneuver) == NEBULA_MANEUVER);
    if (items.size() == most) items.pop_front();
    items.push_back(
        {event.time,
         !failure.empty()                        ? NEBULA_MANEUVER_FAILED
         : event.kind == EventKind::landing      ? NEBULA_LANDING
         : event.kind == EventKind::graze        ? NEBULA_GRAZE
         : event.kind == EventKind::breakup      ? NEBULA_BREAKUP
         : event.kind == EventKind::takeoff      ? NEBULA_TAKEOFF
         : event.kind == EventKind::budget_spent ? NEBULA_BUDGET_SPENT
                                                 : static_cast<nebula_event_kind>(event.kind),
         event.body,
         event.other,
         event.distance(),
         {},
         reasons_.insert(failure).first->c_str(),
         event.ground_speed.value_or(distance(event.state.velocity, event.other_state.velocity)),
         event.kind == EventKind::maneuver ? event.maneuver + 1 : 0});
    store(event.state.position, items.back().position);
}

void EventList::add(const std::vector<Event>& events, std::span<const ManeuverReport> maneuvers) {
    // Maneuvers fire only while time runs forward.
    const auto add_failures_until = [&](double time) {
        for (; !maneuvers.empty() && maneuvers.front().time <= time;
             maneuvers = maneuvers.subspan(1)) {
            if (!maneuvers.front().failure.empty())
                add(event_of(maneuvers.front()), maneuvers.front().failure);
        }
    };
    for (const Event& event : events) {
        add_failures_until(event.time);
        add(event);
    }
    add_failures_until(HUGE_VAL);
}

}  // namespace nebula::api

nebula_system::nebula_system(const nebula_system& other)
    : game(other.game), events(other.events), maneuvers_seen_(other.maneuvers_seen_) {
    if (other.recorder_) recorder_.emplace(*other.recorder_, game.simulation(), sink());
}

const Body& nebula_system::body(std::size_t index) const {
    const std::vector<Body>& bodies = simulation().system().bodies;
    if (index >= bodies.size())
        throw InputError(fmt::format("there is no body {}; the system has {}, numbered from 0",
                                     static_cast<std::ptrdiff_t>(index), bodies.size()));
    return bodies[index];
}

Recorder::EventSink nebula_system::sink() {
    return [this](const Event& event) {
        note_failures();
        events.add(event);
    };
}

void nebula_system::note_failures() {
    events.add({}, std::span(recorder_->maneuvers()).subspan(maneuvers_seen_));
    maneuvers_seen_ = recorder_->maneuvers().size();
}

/// Those that a recorder has not passed on.
void nebula_system::note_events(double direction) {
    if (recorder_) note_failures();
    std::vector<Event> passed = game.simulation().take_impacts();
    std::ranges::copy(game.simulation().take_ship_events(), std::back_inserter(passed));
    const std::vector<ManeuverReport> maneuvers = game.simulation().take_maneuvers();
    for (const ManeuverReport& report : maneuvers) {
        if (report.failure.empty()) passed.push_back(event_of(report));
    }
    sort_events(passed, direction);
    events.add(passed, maneuvers);
}

void nebula_system::watch_orbits(bool on) {
    if (on == recorder_.has_value()) return;
    maneuvers_seen_ = 0;
    recorder_.reset();
    if (on) recorder_.emplace(game.simulation(), sink(), std::nullopt);
}

void nebula_system::note_change() {
    note_events(1);
    // What it has seen coming may no longer come.
    if (!recorder_) return;
    watch_orbits(false);
    watch_orbits(true);
}

void nebula_system::tell_listener() {
    struct Telling {
        bool& flag;
        ~Telling() { flag = false; }
    } const telling{is_telling_ = true};
    while (listener != nullptr && !events.items.empty()) {
        const nebula_event event = events.items.front();
        events.items.pop_front();
        listener(this, &event, listener_data);
    }
}

/// No farther than the next moment at which something may happen.
void nebula_system::step_toward(double time, const Progress& progress) {
    Simulation& run = game.simulation();
    const double direction = time < run.time() ? -1 : 1;
    const double known = run.look_ahead(direction, progress);
    note_events(direction);
    // Something has happened at this very moment, and the listener may change what follows.
    if (!events.items.empty()) return;
    recorder_ ? recorder_->step_toward(time, progress)
              : run.advance_to((time - known) * direction < 0 ? time : known, progress);
    note_events(direction);
}

void nebula_system::advance_to(double time, const Progress& progress) {
    if (is_telling_)
        throw InputError("a listener cannot advance its system; do that once it has returned");
    const double from = simulation().time();
    const double direction = time < from ? -1 : 1;
    const Progress overall([&](double /*share*/) {
        progress.report((simulation().time() - from) / (time - from));
        return true;
    });
    simulation().check_span(time);
    try {
        tell_listener();
        for (std::size_t round = 1; listener != nullptr && simulation().time() != time; ++round) {
            step_toward(time, overall);
            tell_listener();
            if (round % 64 == 0) overall.report(0);
        }
        recorder_ ? recorder_->advance_to(time, overall)
                  : game.simulation().advance_to(time, overall);
    } catch (const Failure&) {
        note_events(direction);
        throw;
    }
    note_events(direction);
}
