#pragma once

#include "simulation/analysis/stability.h"

/// Where one more planet or moon would be safe.
namespace nebula {

struct SafetyWish {
    Center around;
    double until = 0;
    double nearest = 0;  ///< Semi-major axes.
    double farthest = 0;
    double most_eccentricity = 0.4;
    double inclination = 0;
    double mass = 0;
    double radius = 0;
    std::size_t columns = 64;
    std::size_t rows = 9;
    std::size_t copies = 2;  ///< For each cell, at different places along the orbit.

    std::size_t cells() const { return columns * rows; }
    /// Each column is wider than the last by one factor. `column` may be a fraction.
    double axis_at(double column) const;
    double eccentricity_at(std::size_t row) const;
};

/// With a range from inside the center's innermost guest to beyond its outermost, or to the edge of
/// its Hill sphere. Throws InputError if the center has no mass.
SafetyWish usual_safety_wish(const System& system, const Family& family, Center around,
                             double until);

/// Cells count along the rows, from the roundest orbits on.
struct SafetyCell {
    std::size_t number = 0;
    std::size_t survivors = 0;
    std::optional<double> failure_time;  ///< Of the first copy to fail.
    std::string failure;                 ///< What befell that one.
    double highest_eccentricity = 0;     ///< That the new orbit reached in any copy.
};

/// Tries each cell with number % shards == shard. A cell fails when anything in the system does.
/// Throws Failure if the system does not survive as it is.
std::vector<SafetyCell> map_safe_orbits(const SystemSettings& settings, const System& system,
                                        const SafetyWish& wish, std::size_t shard = 0,
                                        std::size_t shards = 1, const Progress& progress = {});

/// The stretches of the roundest row in which every copy survived, as semi-major axes.
std::vector<Interval> safe_stretches(const SafetyWish& wish, std::span<const SafetyCell> cells);

}  // namespace nebula
