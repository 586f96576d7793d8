#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "core/math/bisect.h"
#include "orbit/state.h"

namespace nebula {

/// Where a path is nearest to a body or farthest from it, and when it is too round to say. States
/// are relative to that body.

/// What apsides are wanted for. The closer the look, the rounder an orbit has to be to have none.
enum class ApsisUse {
    event,     ///< Only turns that come from rounding are left out.
    node,      ///< A burn cannot wait for a turn that other bodies' tides make.
    planning,  ///< One place is as good as another for a goal, and a ship's course shows none.
    drawing,   ///< The eye takes it for a circle: the farthest point is within 2% of the nearest.
};

constexpr bool is_circle(double eccentricity, ApsisUse use) {
    constexpr std::array least{1e-9, 1e-6, 1e-3, 0.02 / 2.02};
    return eccentricity < least.at(static_cast<std::size_t>(use));
}

inline double eccentricity_at_apsis(const State& state, double mu) {
    return std::abs(length(state.position) * length_squared(state.velocity) - mu) / mu;
}

inline double eccentricity_between(double nearest, double farthest) {
    return (farthest - nearest) / (farthest + nearest);
}

/// A moment at which the distance stops shrinking, or stops growing.
struct Turn {
    double time = 0;
    bool is_nearest = false;
};

struct TurnFinder {
    enum class Wanted { nearest, farthest, either };
    Wanted wanted = Wanted::either;
    double direction = 1;  ///< Time's.
    /// A body that heads outward or inward by less than this angle, in radians, is at its turn.
    double rounding = 1e-14;

    /// 1 while the distance grows, -1 while it shrinks, and 0 at a turn.
    int trend(const State& state) const {
        const double rate = dot(state.position, state.velocity) * direction;
        if (rate * rate <=
            rounding * rounding * length_squared(state.position) * length_squared(state.velocity))
            return 0;
        return rate > 0 ? 1 : -1;
    }

    /// Whether a stretch with these ends, and one turn at most, has one. One at its very start
    /// belongs to the stretch before.
    bool turns_between(const State& before, const State& after) const {
        const int first = trend(before);
        return first != 0 &&
               (wanted == Wanted::either || (first < 0) == (wanted == Wanted::nearest)) &&
               first != trend(after);
    }

    /// `before` and `after` are what state_at(time) gives at the two ends.
    template <class StateAt>
    std::optional<Turn> find(double from, double to, const State& before, const State& after,
                             const StateAt& state_at) const {
        if (!turns_between(before, after)) return std::nullopt;
        const int first = trend(before);
        return Turn{bisect(from, to, [&](double time) { return trend(state_at(time)) != first; }),
                    first < 0};
    }

    /// For the first stretch of a path, which has no stretch before it.
    std::optional<Turn> find_at_start(double from, const State& before, const State& after) const {
        const bool is_nearest = trend(after) > 0;
        if (trend(before) != 0 || trend(after) == 0 ||
            (wanted != Wanted::either && is_nearest != (wanted == Wanted::nearest)))
            return std::nullopt;
        return Turn{from, is_nearest};
    }
};

}  // namespace nebula
