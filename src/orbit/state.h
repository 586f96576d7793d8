#pragma once

#include "core/math/vec.h"

namespace nebula {

struct State {
    Vec3 position{0};
    Vec3 velocity{0};
    bool operator==(const State&) const = default;
};

inline State operator+(const State& a, const State& b) {
    return {a.position + b.position, a.velocity + b.velocity};
}

inline State operator-(const State& a, const State& b) {
    return {a.position - b.position, a.velocity - b.velocity};
}

inline State operator*(const State& state, double factor) {
    return {state.position * factor, state.velocity * factor};
}

inline bool is_finite(const State& state) {
    return is_finite(state.position) && is_finite(state.velocity);
}

/// Whether a pair with this relative state and G(M + m) is slower than its escape speed.
inline bool is_bound(const State& relative, double gm) {
    return length_squared(relative.velocity) * length(relative.position) < 2 * gm;
}

/// The cubic that joins two states `duration` apart, at a share of the way from 0 to 1.
inline State hermite(const State& from, const State& to, double duration, double share) {
    const Vec3 mean_velocity = (to.position - from.position) / duration;
    const Vec3 early = from.velocity - mean_velocity;
    const Vec3 late = to.velocity - mean_velocity;
    const double rest = 1 - share;
    return {
        from.position + (mean_velocity + (early * rest - late * share) * rest) * (share * duration),
        mean_velocity + early * (rest * (1 - 3 * share)) + late * (share * (3 * share - 2))};
}

/// The quintic that also has these accelerations at its ends.
inline State hermite(const State& from, const State& to, const Vec3& from_acceleration,
                     const Vec3& to_acceleration, double duration, double share) {
    // The cubic, plus s^2 (1 - s)^2 times a line.
    const double rest = 1 - share;
    const Vec3 mean_velocity = (to.position - from.position) / duration;
    const Vec3 early = from.velocity - mean_velocity;
    const Vec3 late = to.velocity - mean_velocity;
    const Vec3 first = from_acceleration * (duration / 2) + early * 2.0 + late;
    const Vec3 last = to_acceleration * (duration / 2) - early - late * 2.0;
    const Vec3 line = first * rest + last * share;
    const double bump = share * rest;
    return hermite(from, to, duration, share) +
           State{line * (bump * bump * duration),
                 (line * (2 * (rest - share)) + (last - first) * bump) * bump};
}

}  // namespace nebula
