#pragma once

#include <span>

#include "simulation/model/system.h"

namespace nebula {

/// Judges, for one moment, whether bodies have left for good. One has if it is unbound from all the
/// others together, moves away, and is both 10 times its periapsis out and 3 times as far as any
/// body that stays.
class EscapeJudge {
public:
    /// `states` are those of system.bodies, of which only the `massive` are read. All three must
    /// outlive it.
    EscapeJudge(const System& system, std::span<const State> states,
                std::span<const std::size_t> massive);

    /// `direction` is time's.
    bool has_escaped(std::size_t body, const State& state, double direction);

private:
    bool is_bound_to_heaviest(std::size_t body, const State& state) const;
    bool is_beyond_the_rest(std::size_t body, const Vec3& center, double distance);

    const System& system_;
    std::span<const State> states_;
    std::span<const std::size_t> massive_;
    std::size_t heaviest_ = 0;
    State moment_;  ///< Of all but the heaviest: the sum of their states times their gm.
    double gm_ = 0;
    /// The massive bodies by their distance from the heaviest, farthest first; made when needed.
    std::vector<std::pair<double, std::size_t>> outermost_;
};

}  // namespace nebula
