#pragma once

#include "simulation/analysis/stability.h"

/// What many slightly different copies of a system do.
namespace nebula {

/// As if its numbers were known to four digits.
inline constexpr double usual_spread = 1e-4;
inline constexpr std::size_t looks_at_a_copy = 256;

/// A copy in which each body's position and velocity relative to its host are off by up to this
/// share. Its moons go along. Copy 0 is the system itself.
System nudged(System system, const Family& family, double spread, std::size_t copy);

/// As many as cost about as much as a few single runs; 1 for a crowd.
std::size_t usual_copies(const System& system);

struct Odds {
    double spread = 0;
    /// Each copy's first failure, if it had one. Copy 0 is the system itself.
    std::vector<std::optional<StabilityFailure>> failures;
    std::optional<double> chaos_time;

    std::size_t survivors() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(failures, [](const auto& failure) { return !failure; }));
    }
    /// The copies that failed, the soonest first.
    std::vector<std::size_t> failed_copies(double start) const;
};

/// `own` is the report on the system itself.
Odds find_odds(const System& system, const Family& family, const StabilityReport& own, double until,
               std::size_t copies, double spread, const Progress& progress = {});

/// Lyapunov's: in which a tiny difference grows e times. Nothing if by then it has grown no faster
/// than a difference between two periods makes it.
std::optional<double> find_chaos_time(const System& system, const Family& family, double until,
                                      const Progress& progress = {});

/// A few sentences, each on a line.
std::string describe(const Odds& odds, const System& system, double until);

}  // namespace nebula
