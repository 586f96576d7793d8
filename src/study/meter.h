#pragma once

#include <functional>

#include "simulation/model/measures.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// Measures a run as it goes. It only looks, and so changes no result. Bodies are numbered as in
/// the simulation.
class Meter {
public:
    /// The totals cost as much as a step of the run.
    Meter(const Simulation& simulation, bool with_totals);

    /// Takes the readings at the simulation's time, and adds to the areas what has been swept since
    /// the last.
    void read(const Simulation& simulation);
    /// Goes on with a simulation that an edit has made from the former one.
    void carry_over(const System& former, const Simulation& simulation);

    /// Of one that is gone or goes around nothing, it has only the time and the totals.
    const Reading& reading(std::size_t body) const { return readings_[body]; }
    /// What it goes around.
    const Center& center(std::size_t body) const { return centers_[body]; }

    /// The time in which it turns by a radian or so; infinite if it never does.
    double pace(std::size_t body) const;
    /// That of the quickest.
    double pace() const;

private:
    bool with_totals_;
    std::vector<Reading> readings_;
    std::vector<Center> centers_;
    std::vector<double> areas_;
};

/// Those of Measure that are totals, and the time.
Reading totals_of(const System& system);

}  // namespace nebula
