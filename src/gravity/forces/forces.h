#pragma once

#include <optional>
#include <vector>

#include "gravity/motion.h"

namespace nebula {

/// The first post-Newtonian term.
struct Relativity {
    std::optional<std::size_t> source;  ///< Only this one's, or else that of all.
    double speed_of_light = 0;
};

/// The equator of a source that its spin has flattened.
struct Bulge {
    std::size_t source = 0;
    double strength = 0;  ///< J2, times the square of the radius.
    Vec3 pole{0, 0, 1};
};

/// What one source's term adds to the acceleration of a body with this state relative to the
/// source.
inline Vec3 post_newtonian(const State& relative, double gm, double speed_of_light) {
    const auto& [r, v] = relative;
    const double distance = length(r);
    if (distance == 0) return Vec3(0);
    const double scale = gm / (speed_of_light * speed_of_light * distance * distance * distance);
    return (r * (4 * gm / distance - length_squared(v)) + v * (4 * dot(r, v))) * scale;
}

/// How the pulls of many sources are summed.
struct Crowding {
    double opening_angle = 0;  ///< Of the tree; with 0, every pair is summed.
    double softening = 0;      ///< Distances count as sqrt(r^2 + softening^2).

    /// For fewer, a tree saves no time.
    bool wants_tree(std::size_t sources) const { return opening_angle > 0 && sources > 256; }
};

/// Who pulls and who moves. The first gm.size() rows of a Motion pull on every other row.
struct Gravity {
    std::vector<double> gm;
    std::vector<double> mobility;  ///< For each row and its padding: 1 if it moves, 0 if pinned.

    std::optional<Relativity> relativity;
    std::vector<Bulge> bulges;
    Crowding crowding;

    std::size_t sources() const { return gm.size(); }
    bool uses_tree() const { return crowding.wants_tree(sources()); }
    bool is_crowded() const { return uses_tree() || crowding.softening > 0; }
    bool is_plain() const { return !relativity && bulges.empty() && !is_crowded(); }
    bool has_full_relativity() const { return relativity && !relativity->source; }
    /// Whether it has any of those in corrections.h.
    bool has_corrections() const { return has_full_relativity() || !bulges.empty(); }

    /// Enough work to be worth handing to a thread.
    std::size_t rows_per_task() const {
        return sources() <= 32 ? 1024 : 2 * padded(16384 / sources() + 1);
    }
};

/// Each row's pulls are summed in an order that the count of sources fixes, so its bits depend
/// neither on lanes nor on threads nor on which massless rows there are. Only relativity reads the
/// velocities.
void find_accelerations(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                        Vec3Rows& acceleration);

void hold_pinned(const Gravity& gravity, Vec3Rows& acceleration);

/// The durations of the kicks before and after a drift.
struct Leap {
    double first_kick = 0;
    double second_kick = 0;
};

/// Finds step.after, under plain gravity. `acceleration` is that at the start, and then at the end.
void kick_drift_kick(const Gravity& gravity, const Leap& leap, Step& step, Vec3Rows& acceleration);

/// sum = base + rate * factor. `sum` may be `base`.
void add_scaled(const Vec3Rows& base, const Vec3Rows& rate, double factor, Vec3Rows& sum);

}  // namespace nebula
