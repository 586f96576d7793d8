#pragma once

#include <deque>
#include <set>

#include "api/boundary.h"
#include "prediction/recorder.h"

namespace nebula::api {

/// Events as the C API gives them, with the text that they point to.
class EventList {
public:
    static constexpr std::size_t most = 100'000;

    EventList() = default;
    EventList(const EventList& other);
    EventList& operator=(const EventList&) = delete;
    ~EventList() = default;

    /// Past `most`, the oldest is dropped.
    void add(const Event& event, const std::string& failure = "");

    /// One stretch's events and its maneuvers that failed, in the order that the clock met them.
    void add(const std::vector<Event>& events, std::span<const ManeuverReport> maneuvers);

    std::deque<nebula_event> items;

private:
    std::set<std::string> reasons_;
};

}  // namespace nebula::api

struct nebula_system {  // NOLINT(readability-identifier-naming)
    nebula_system(nebula::Scene opened, std::vector<std::string>& notices);
    nebula_system(const nebula_system& other);
    nebula_system& operator=(const nebula_system&) = delete;
    ~nebula_system() = default;

    void watch_orbits(bool on);
    void advance_to(double time, const nebula::Progress& progress);

    /// Throws InputError for whatever a file would be refused for.
    void add_maneuver(const nebula::ManeuverSettings& maneuver);

    std::shared_ptr<const nebula::Scene> scene;
    nebula::Simulation simulation;
    nebula::api::EventList events;

private:
    nebula::Recorder::EventSink sink();
    void note_failures();
    void note_unwatched(double direction);

    std::optional<nebula::Recorder> recorder_;
    std::size_t maneuvers_seen_ = 0;  ///< Of the recorder's.
};
