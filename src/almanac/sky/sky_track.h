#pragma once

#include <deque>

#include "almanac/sky/heavens.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// The paths of a sky's bodies relative to the observer, over a short stretch that moves on. They
/// are numbered as in the Heavens, and the center of the year's orbit comes after them.
class SkyTrack {
public:
    /// `heavens` must outlive it, and be of the same run. No step is
    /// longer than `longest`, and `margin` of them are known before and after the present one.
    SkyTrack(const Heavens& heavens, Simulation simulation, double longest, std::size_t margin);

    /// Goes on to the next step, in which nothing turns by more than a fifth of a radian. Returns
    /// false once the observer is gone.
    bool step(const Progress& progress);
    double start() const { return samples_[present_ - 1].time; }
    double end() const { return samples_[present_].time; }

    double earliest() const { return samples_.front().time; }
    double latest() const { return samples_.back().time; }
    bool is_there(std::size_t number) const { return ends_[number] >= end(); }

    /// Whether it has an impact in this step.
    bool is_lost(std::size_t number) const { return ends_[number] == start(); }

    State state(std::size_t number, double time) const;
    State seen(std::size_t number, double time) const {
        return as_seen(state(number, time), heavens_.system.speed_of_light);
    }
    double magnitude(std::size_t number, double time) const;

private:
    struct Sample {
        double time = 0;
        std::vector<State> states;
    };
    void take_sample();

    const Heavens& heavens_;
    Simulation simulation_;
    double longest_;
    std::size_t margin_;
    std::deque<Sample> samples_;
    std::size_t present_ = 0;
    double stride_ = 0;
    std::vector<double> ends_;  ///< The last time at which each is known to be there.
};

}  // namespace nebula
