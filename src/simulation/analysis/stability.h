#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "simulation/model/family.h"
#include "simulation/run/simulation.h"

namespace nebula {

enum class Mishap { impact, ejection, moon_lost, orbits_crossing, scattered, torn_apart, graze };

/// "impact", "ejection", "moon lost", "orbits crossing", "scattered", "torn apart", "graze"
std::string name_of(Mishap mishap);

/// To stand between the two bodies' names: "collided with".
std::string verb_of(Mishap mishap);

struct StabilityFailure {
    std::size_t body = 0;
    std::size_t other = 0;  ///< What it hit, left, went around, or crosses the orbit of.
    double time = 0;
    Mishap what = Mishap::impact;
};

struct Interval {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    bool is_empty() const { return low > high; }
};

/// A body's orbit around its host, for as long as it had one.
struct BodyHistory {
    double orbits = 0;
    Interval semi_major_axis;
    Interval eccentricity;
    Interval inclination;
    Center center;  ///< Its host, with the companions that it started outside of.
};

struct StabilityReport {
    double reached = 0;
    std::vector<BodyHistory> bodies;
    std::vector<StabilityFailure> failures;  ///< In order of time.
    std::optional<double> energy_error;

    bool survived() const { return failures.empty(); }
};

enum class Stop { at_the_end, at_first_failure };

/// A body is scattered once its greatest semi-major axis is more than so many times its least.
inline constexpr double scatter_ratio = 1.5;

/// Runs a simulation that has not yet lost a body. Impacts have their exact times; the rest is
/// looked for about 12 times in the shortest orbit. Belts are left out, and swarms gathered.
StabilityReport check_stability(Simulation simulation, const Family& family, double until,
                                Stop stop = Stop::at_the_end, const Progress& progress = {},
                                double most_ratio = scatter_ratio);

/// One of many systems that start at one time.
struct Trial {
    System system;
    std::shared_ptr<const Family> family;
};

/// The same for each of them, up to its first failure and without its ships. They run in the lanes
/// of vectors where they can, and are looked at only so many times.
std::vector<StabilityReport> check_together(std::vector<Trial> trials, double until,
                                            std::size_t looks, const Progress& progress = {},
                                            double most_ratio = scatter_ratio);

}  // namespace nebula
