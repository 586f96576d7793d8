#pragma once

#include "editing/hints.h"
#include "editing/play/live_forecast.h"
#include "editing/play/playback.h"

namespace nebula {

/// The clock: play, pause, step, stop and warp, and the simulation that goes with the project.
class Player {
public:
    struct Listeners {
        std::function<void()> moving_on;  ///< Before the simulation is set going or replaced.
        std::function<void()> replaced;   ///< After that: it may have other bodies.
    };

    /// What it is given by reference must outlive it.
    Player(const Project& project, ChangeSignal& changes, Hints& hints, const Host& host,
           Listeners listeners);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    void play();
    void pause();
    /// A step that takes long goes on as if it were playing, so pause() cancels it.
    void step();
    /// Goes back to the authored state.
    void stop();
    /// Hurries to just before this ship's next burn, and pauses.
    void warp_to_burn(const std::string& ship);

    /// Hurries to a time, before or after the present, and pauses there. It is what playing would
    /// give.
    void seek(double time);
    std::optional<double> sought() const { return sought_; }
    /// Where play has started, and the latest time that it has been at.
    Vec2 played_times() const;
    /// See RunRecord.
    std::vector<Simulation> runs_between(double from, double to) const;
    /// The run as it was when it was last changed.
    const Simulation& last_change() const;
    /// Rises whenever an edit gives the bodies other paths.
    std::uint64_t run_number() const { return run_number_; }

    bool is_running() const { return running_; }
    /// From Play to Stop, paused or not.
    const std::optional<Playback>& playback() const { return playback_; }
    /// As it was at Stop, until the system is changed or played again. Otherwise null.
    const Playback* played() const {
        return played_ && !playback_ && project_.now().is_system() ? &*played_ : nullptr;
    }

    double time_scale() const { return time_scale_; }
    /// Until one is set, it suits the system as that is edited. Throws InputError.
    void set_time_scale(double scale);
    /// The share of the time scale that the machine has lately managed.
    double pace() const { return pace_; }
    /// While something is dragged, the clock waits.
    void hold_clock(bool held) { held_ = held; }
    bool is_held() const { return held_; }

    /// The running one, or else the authored one at its start.
    const Simulation& simulation() const { return playback_ ? playback_->simulation() : start_; }
    /// A body's number in simulation(), from that in the file. Nothing once it is gone.
    std::optional<std::size_t> live_number(std::size_t body) const;

    LiveForecast& forecast() { return forecast_; }
    const LiveForecast& forecast() const { return forecast_; }

    // For the session.

    Playback::Watcher watcher;

    /// Changes, undoes or redoes something in the running system alone. There must be one.
    void alter(const std::function<void(Playback&)>& work);
    /// Takes back what a gesture has done to it, if anything.
    void cancel(Gesture gesture);
    void forget_redos();
    /// After the project has changed. Returns whether the system's own settings did.
    bool follow(const Revision& before);
    /// Moves the clock on. Throws Failure, and pauses, if the run cannot go on.
    void update(double seconds);

private:
    double warp_span(double seconds);
    void start_playback();
    void move_clock(double time, double seconds);

    const Project& project_;
    ChangeSignal& changes_;
    Hints& hints_;
    Listeners listeners_;

    Simulation start_;
    std::optional<Playback> playback_;
    std::optional<Playback> played_;
    std::uint64_t run_number_ = 0;
    bool running_ = false;
    bool stepping_ = false;  ///< It runs only to the end of the step.
    bool held_ = false;
    double time_scale_;
    bool time_scale_is_set_ = false;
    double pace_ = 1;

    struct Warp {
        std::string ship;
        std::optional<double> until;
        double scale = 0;
    };
    std::optional<Warp> warp_;
    std::optional<double> sought_;

    LiveForecast forecast_;
};

}  // namespace nebula
