#pragma once

#include "editing/edits/motion_edits.h"
#include "editing/play/run_record.h"
#include "editing/project/project.h"

namespace nebula {

/// The simulation that a revision starts, or resumes.
Simulation start_of(const Revision& revision);

/// A time scale at which the quickest planet takes about a minute to go around, or a ship a quarter
/// of that, as a round number.
double usual_time_scale(const System& system);

/// A system that has been set going. The files are not touched until keep().
class Playback {
public:
    explicit Playback(const std::shared_ptr<const Revision>& revision)
        : now_{start_of(*revision), revision}, record_(now_), farthest_(now_.time()) {}

    const Simulation& simulation() const { return now_.simulation; }

    /// As in a RunMoment.
    const std::vector<Event>& impacts() const { return now_.impacts; }
    const std::vector<Forecast::Impact>& log() const { return now_.log; }
    using Burn = RunMoment::Burn;
    const std::vector<Burn>& burns() const { return now_.burns; }

    const RunRecord& record() const { return record_; }
    /// The latest time that it has been at.
    double farthest() const { return farthest_; }

    /// Looks for ships' next nodes, for at most so many seconds.
    void find_nodes(double seconds);

    /// Is shown the run now and then, and returns how soon it wants that again.
    using Watcher = std::function<double(const Simulation&)>;

    /// Goes to a time, or as far as it gets in `seconds` of work. Changes that were made on the way
    /// are made again. Throws Failure if the run cannot go on.
    void seek(double time, double seconds, const Watcher& watcher = {});

    /// One step of the integrator. Returns false if that takes more than `seconds` of work, as the
    /// search for a ship's node may; the next call goes on from there.
    bool step(double seconds);

    /// Makes the running system follow an edit. Only what the edit changed is touched, and a body
    /// that is new or was moved stands as authored relative to its primary as that is now.
    void follow(const std::shared_ptr<const Revision>& revision);

    /// Changes the running system alone. `depth` is the project's, which orders it among edits.
    void change(Gesture gesture, std::size_t depth, const MotionChange& change);
    /// Returns whether the gesture had changed it.
    bool cancel(Gesture gesture);

    /// Those changes. Undoing one also turns the clock back to it.
    bool can_undo(std::size_t depth) const {
        return !undos_.empty() && undos_.back().depth == depth;
    }
    bool can_redo(std::size_t depth) const {
        return !redos_.empty() && redos_.back().depth == depth;
    }
    void undo() { travel(undos_, redos_); }
    void redo() { travel(redos_, undos_); }
    void forget_redos() { redos_.clear(); }

    /// Writes the bodies as they are now into the system's file.
    void keep(Revision& revision) const;

private:
    struct Moment {
        RunMoment run;
        Gesture gesture = 0;
        std::size_t depth = 0;
    };

    void collect_impacts();
    void restart(System system);
    void note_change();
    void carry_edit(const Revision& before, const Revision& after);
    void carry_belts(const System& before, const System& running, System& result) const;
    void carry_swarms(const Revision& before, const Revision& after, const System& running,
                      System& result) const;
    void travel(std::vector<Moment>& from, std::vector<Moment>& to);

    RunMoment now_;
    RunRecord record_;
    double farthest_;
    std::vector<Moment> undos_;
    std::vector<Moment> redos_;
};

}  // namespace nebula
