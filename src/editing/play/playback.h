#pragma once

#include "editing/edits/motion_edits.h"
#include "editing/project/project.h"
#include "prediction/forecast.h"

namespace nebula {

/// The simulation that a revision starts, or resumes.
Simulation start_of(const Revision& revision);

/// A time scale at which the quickest planet takes about a minute to go around, or a ship a quarter
/// of that, as a round number.
double usual_time_scale(const System& system);

/// A system that has been set going. The files are not touched until keep().
class Playback {
public:
    explicit Playback(const Revision& revision) : simulation_(start_of(revision)) {}

    const Simulation& simulation() const { return simulation_; }

    /// In the simulation's own numbers, since it was last changed.
    const std::vector<Event>& impacts() const { return impacts_; }

    /// All that have happened.
    const std::vector<Forecast::Impact>& log() const { return log_; }

    struct Burn {
        std::string ship;
        ManeuverReport report;
    };
    const std::vector<Burn>& burns() const { return burns_; }

    /// Looks for ships' next nodes, for at most so many seconds.
    void find_nodes(double seconds);

    /// Goes on by this much, or as far as it gets in `seconds` of work, and returns the share that
    /// it made. Throws Failure if the run cannot go on.
    double advance(double span, double seconds);

    /// One step of the integrator. Returns false if that takes more than `seconds` of work, as the
    /// search for a ship's node may; the next call goes on from there.
    bool step(double seconds);

    /// Takes this run's own simulation, as it was or will be at another time.
    void jump_to(Simulation simulation);

    /// Makes the running system follow an edit. Only what the edit changed is touched, and a body
    /// that is new or was moved stands as authored relative to its primary as that is now.
    void follow(const Revision& before, const Revision& after);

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
        Simulation simulation;
        std::vector<Forecast::Impact> log;
        std::vector<Burn> burns;
        Gesture gesture = 0;
        std::size_t depth = 0;
    };

    void collect_impacts();
    void restart(System system);
    void carry_belts(const System& before, const System& running, System& result) const;
    void travel(std::vector<Moment>& from, std::vector<Moment>& to);

    Simulation simulation_;
    std::vector<Event> impacts_;
    std::vector<Forecast::Impact> log_;
    std::vector<Burn> burns_;
    std::vector<Moment> undos_;
    std::vector<Moment> redos_;
};

}  // namespace nebula
