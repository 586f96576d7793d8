#pragma once

#include "study/graph.h"

namespace nebula {

/// A stretch of a run, past and to come: where its bodies are, and a graph of it. Bodies are named,
/// since edits change their numbers.
struct Trace {
    struct Track {
        std::string body;
        std::vector<State>
            states;  ///< In the world, at each of the times. NaN while it is not there.
        std::vector<double> areas;  ///< Swept so far.
    };

    std::vector<double> times;
    std::vector<Track> tracks;
    Graph graph;

    const Track* track_of(const std::string& body) const;
    /// Nothing outside the times, or where it is not there.
    std::optional<State> state_at(const Track& track, double time) const;
    double area_at(const Track& track, double time) const;
};

struct TraceRequest {
    double from = 0;
    double to = 0;
    Names bodies;  ///< To be tracked.
    Graph graph;   ///< Empty, to be filled.
};

/// `runs` are in order of time, and each takes over at its own. The first starts by `from`. It
/// stops early if the run cannot go on. Throws Canceled.
Trace trace_run(std::vector<Simulation> runs, TraceRequest request, const Progress& progress = {});

}  // namespace nebula
