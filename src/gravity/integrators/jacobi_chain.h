#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gravity/forces/forces.h"
#include "gravity/integrators/kepler_rows.h"

namespace nebula {

inline std::size_t heaviest_source(const Gravity& gravity) {
    return static_cast<std::size_t>(std::ranges::max_element(gravity.gm) - gravity.gm.begin());
}

/// A system in Jacobi coordinates.
struct Jacobi {
    Orbits orbits;
    State barycenter;
};

/// What is worked out on the way to the kicks.
struct Workings {
    explicit Workings(std::size_t orbits) : relative(orbits), pulls(orbits), kicks(orbits) {}

    Motion relative;   ///< To the center.
    State barycenter;  ///< Likewise.
    Vec3Rows pulls;    ///< Finding the kicks overwrites them.
    Vec3Rows kicks;    ///< What Kepler motion leaves out of each orbit's acceleration.
};

/// Jacobi coordinates: every row but the center's becomes an orbit around the mass inside it. The
/// orbits of sources come first, from the innermost out, and massless ones go around the center
/// alone. With the center left out, eight planets fill their vectors.
struct JacobiChain {
    /// `distances` are the sources' from the center, which is the heaviest.
    JacobiChain(const Gravity& gravity, std::span<const double> distances, std::size_t row_count);

    std::size_t center = 0;
    double central_gm = 0;
    std::vector<std::size_t> rows;  ///< The row of each orbit.
    /// -1 for the center and the padding, which has a block more so that a wide load fits.
    std::vector<std::int64_t> orbit_of_row;
    Gravity others;  ///< Without the center, and with orbits for rows.

    /// For each orbit and its padding. Around a pinned center, every weight is 0.
    Column weight;       ///< Its gm.
    Column mu;           ///< That, and all that is inside it.
    Column share;        ///< The weight over mu.
    Column over_inside;  ///< One over what is inside it.

    std::optional<double> speed_of_light;  ///< For relativity that is only the center's.
    std::optional<Gravity> corrected;      ///< The whole system's, if it has corrections.

    Jacobi from_inertial(const Motion& inertial) const;
    void to_inertial(const Jacobi& jacobi, Workings& workings, Motion& inertial) const;

    /// Returns whether `duration` outlasts any body's fall to its center.
    bool find_kicks(const Orbits& orbits, double duration, Workings& workings) const;

    /// Kick, drift and kick, with the kicks at `before` in the workings. Returns as find_kicks().
    bool step(const Jacobi& before, double duration, Jacobi& after, Workings& workings,
              Motion& inertial) const;

private:
    void correct_pulls(Workings& workings) const;
};

}  // namespace nebula
