#pragma once

#include "editing/project/revision.h"
#include "prediction/forecast.h"

namespace nebula {

/// A run at one moment, with what has happened up to then.
struct RunMoment {
    struct Burn {
        std::string ship;
        ManeuverReport report;
    };

    Simulation simulation;
    std::shared_ptr<const Revision> basis;  ///< The files that it is in step with.
    std::vector<Event> impacts;  ///< In the simulation's own numbers, since it was last changed.
    std::vector<Forecast::Impact> log;
    std::vector<Burn> burns;

    double time() const { return simulation.time(); }
};

/// Some moments of a run, from which every other follows exactly. It has a fixed greatest size.
class RunRecord {
public:
    explicit RunRecord(RunMoment first) { note_change(std::move(first)); }

    double start() const { return marks_.front().moment.time(); }

    /// The run has been changed at this moment, so what was noted from then on no longer holds.
    void note_change(RunMoment moment);
    /// It is kept if much work has been done since the last.
    void note_progress(const RunMoment& moment);

    /// The last one up to a time, or else the first.
    const RunMoment& before(double time) const;
    /// The last change up to a time, and the first after it or null.
    const RunMoment& last_change(double time) const;
    const RunMoment* next_change(double time) const;

    /// Those that take a run from one time to another. See trace_run().
    std::vector<Simulation> runs_between(double from, double to) const;

private:
    struct Mark {
        RunMoment moment;
        bool is_change = false;
    };
    void thin_out();

    std::vector<Mark> marks_;
    std::int64_t stride_ = 64;  ///< In steps.
};

}  // namespace nebula
