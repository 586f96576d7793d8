#pragma once

#include <cstdint>
#include <vector>

#include "core/progress.h"
#include "gravity/leapfrog.h"
#include "simulation/system.h"

namespace nebula {

/// A system in motion, as one copyable value.
///
/// Bodies advance on the integrator's own steps, and the clock moves within the current one. So
/// the times at which anyone looks change no result.
class Simulation {
public:
    explicit Simulation(System system);

    double time() const { return system_.time; }

    void advance_to(double time, const Progress& progress = {});

    /// The system as it is now.
    System snapshot() const;

private:
    void take_step();

    System system_;
    std::vector<std::size_t> bodies_;  ///< For each row; those with mass come first.
    Gravity gravity_;
    Leapfrog integrator_;
    Step step_;
    double origin_ = 0;
    std::int64_t steps_ = 0;
};

}  // namespace nebula
