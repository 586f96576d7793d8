#pragma once

#include <deque>
#include <set>

#include "api/boundary.h"
#include "game/game.h"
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
    explicit nebula_system(nebula::Game own) : game(std::move(own)) {}
    nebula_system(const nebula_system& other);
    nebula_system& operator=(const nebula_system&) = delete;
    ~nebula_system() = default;

    void watch_orbits(bool on);
    void advance_to(double time, const nebula::Progress& progress);

    /// After a body's path has been changed by hand.
    void note_change();

    const nebula::Simulation& simulation() const { return game.simulation(); }

    /// Throws InputError unless there is one of this number.
    const nebula::Body& body(std::size_t index) const;

    /// It lasts as long as the system.
    const char* kept(const std::string& name) const { return names_.insert(name).first->c_str(); }

    nebula::Game game;
    nebula::api::EventList events;
    nebula_listener listener = nullptr;
    void* listener_data = nullptr;

private:
    nebula::Recorder::EventSink sink();
    void note_failures();
    void note_events(double direction);
    void step_toward(double time, const nebula::Progress& progress);
    void tell_listener();

    std::optional<nebula::Recorder> recorder_;
    std::size_t maneuvers_seen_ = 0;  ///< Of the recorder's.
    bool is_telling_ = false;
    mutable std::set<std::string> names_;
};
