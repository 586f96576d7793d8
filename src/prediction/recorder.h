#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "prediction/event_watcher.h"
#include "prediction/path.h"

namespace nebula {

struct PathOptions {
    /// Paths are relative to this, which then holds still. Once it is removed, they go on relative
    /// to whichever body took its place.
    Center reference;
    std::size_t max_points = 4096;  ///< For each path.
    std::size_t max_paths = 1000;   ///< The first bodies get them.
};

Event event_of(const ManeuverReport& report);

/// Runs a simulation and notes its events and paths on the way, without changing one bit of it.
class Recorder {
public:
    using EventSink = std::function<void(const Event&)>;

    /// Without a sink, no events are looked for; without path options, no paths are kept.
    Recorder(Simulation& simulation, EventSink sink, const std::optional<PathOptions>& paths);

    /// Goes on from where `other` is, for a copy of its simulation.
    Recorder(const Recorder& other, Simulation& simulation, EventSink sink);

    void advance_to(double time, const Progress& progress = {});

    /// To the end of the next step that any body takes, but not past `time`.
    void step_toward(double time, const Progress& progress = {});

    const std::vector<Path>& paths() const { return paths_; }

    /// All that have fired or been left out on the way.
    const std::vector<ManeuverReport>& maneuvers() const { return maneuvers_; }

private:
    std::vector<ManeuverReport> take_reports();
    State relative_state(std::size_t body, double time) const;

    Simulation& simulation_;
    EventSink sink_;
    EventWatcher watcher_;
    Center reference_;
    std::vector<Path> paths_;
    std::vector<ManeuverReport> maneuvers_;
};

}  // namespace nebula
