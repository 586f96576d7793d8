#pragma once

#include <vector>

#include "simulation/hierarchy.h"
#include "simulation/simulation.h"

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
    };

    void take_census(const Simulation& simulation);
    void move_hierarchy(const Simulation& simulation, double time);
    std::optional<std::size_t> primary_at(const Simulation& simulation, std::size_t body,
                                          double time);
    void scan_body(const Simulation& simulation, std::size_t body, const Simulation::Span& span);
    void find_turns(const Simulation& simulation, std::size_t body, std::size_t other,
                    const Simulation::Span& span, bool apsides);
    void find_escape(const Simulation& simulation, std::size_t body, const Simulation::Span& span,
                     std::size_t root);
    void add(const Simulation& simulation, EventKind kind, std::size_t body, std::size_t other,
             double time);

    double direction_ = 0;
    std::vector<std::size_t> massive_;
    Hierarchy hierarchy_;
    double hierarchy_time_ = NAN;
    std::vector<State> states_;  ///< Of the massive bodies, at that time.
    std::vector<Seen> seen_;
    std::vector<Event> ahead_;
};

}  // namespace nebula
