#pragma once

#include "simulation/analysis/escape.h"
#include "simulation/model/companions.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// Finds apsides, closest approaches and escapes on the integrated path. It works step by step,
/// whenever the clock stops, so its events do not depend on how a run is sliced.
class EventWatcher {
public:
    /// Searches the steps that Simulation::look_ahead() has just taken.
    void scan(const Simulation& simulation, double direction);

    /// Adds the events that the clock has now passed.
    void collect(const Simulation& simulation, std::vector<Event>& events);

private:
    struct Seen {
        double until = NAN;  ///< The end of the last step that was searched.
        std::optional<std::size_t> primary;
        bool escaped = false;
    };

    /// A body's step that has yet to be searched.
    struct Due {
        std::size_t body = 0;
        Simulation::Span span;
    };

    void take_census(const Simulation& simulation);
    void move_hierarchy(const Simulation& simulation, double time);
    const State& start_state(const Simulation& simulation, std::size_t body, double time);
    void scan_together(const Simulation& simulation, std::span<const Due> steps);
    void scan_body(const Simulation& simulation, const Due& due, EscapeJudge& judge);
    void find_approaches(const Simulation& simulation, std::span<const Due> steps);
    bool may_turn(const Simulation& simulation, const Due& due, std::size_t other, bool apsides);
    void find_turns(const Simulation& simulation, const Due& due, const Center& center,
                    bool apsides);
    void find_escape(const Simulation& simulation, const Due& due, std::size_t root,
                     EscapeJudge& judge);
    void add(const Simulation& simulation, EventKind kind, std::size_t body, const Center& center,
             double time);

    double direction_ = 0;
    std::vector<std::size_t> massive_;
    std::vector<Seen> seen_;
    std::vector<Due> due_;
    std::vector<Event> ahead_;

    // All as of one time, at which the steps being searched end.
    double hierarchy_time_ = NAN;
    Hierarchy hierarchy_;
    Companions companions_;
    std::vector<State> states_;
    Sweep sweep_;

    std::vector<std::pair<double, State>> starts_;  ///< Each body's state at some step's start.
};

}  // namespace nebula
