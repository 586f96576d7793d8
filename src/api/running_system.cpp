#include "api/running_system.h"

#include <algorithm>

#include <fmt/core.h>

#include "scene/saving.h"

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
         failure.empty() ? static_cast<nebula_event_kind>(event.kind) : NEBULA_MANEUVER_FAILED,
         event.body,
         event.other,
         event.distance(),
         {},
         reasons_.insert(failure).first->c_str()});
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

nebula_system::nebula_system(Scene opened, std::vector<std::string>& notices)
    : scene(std::make_shared<Scene>(std::move(opened))),
      simulation(start_simulation(*scene, notices)) {}

nebula_system::nebula_system(const nebula_system& other)
    : scene(other.scene),
      simulation(other.simulation),
      events(other.events),
      maneuvers_seen_(other.maneuvers_seen_) {
    if (other.recorder_) recorder_.emplace(*other.recorder_, simulation, sink());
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

void nebula_system::note_unwatched(double direction) {
    std::vector<Event> passed = simulation.take_impacts();
    const std::vector<ManeuverReport> maneuvers = simulation.take_maneuvers();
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
    if (on) recorder_.emplace(simulation, sink(), std::nullopt);
}

void nebula_system::advance_to(double time, const Progress& progress) {
    const double direction = time < simulation.time() ? -1 : 1;
    const auto note = [&] { recorder_ ? note_failures() : note_unwatched(direction); };
    try {
        simulation.check_span(time);
        recorder_ ? recorder_->advance_to(time, progress) : simulation.advance_to(time, progress);
    } catch (const Failure&) {
        note();
        throw;
    }
    note();
}

void nebula_system::add_maneuver(const ManeuverSettings& maneuver) {
    for (const Field& field : maneuver_table().fields) {
        const auto value = field.get(&maneuver);
        if (value && !accepts(field, *value))
            throw InputError(fmt::format("the maneuver's {} is out of range; choose {}", field.key,
                                         describe_allowed(field)));
    }
    SystemSettings settings = scene->settings;
    settings.time = simulation.time();
    for (const Maneuver& planned : simulation.snapshot().maneuvers) {
        const auto* earlier = std::get_if<double>(&planned.settings.at);
        const auto* own = std::get_if<double>(&maneuver.at);
        if (planned.settings.ship == maneuver.ship && earlier != nullptr && own != nullptr &&
            *own < *earlier)
            throw InputError(fmt::format(
                "this ship's plan already runs to time {}; choose that time or a later one",
                *earlier));
    }
    settings.maneuvers = {maneuver};
    simulation.add_maneuver(build_system(settings).maneuvers.front());
}
