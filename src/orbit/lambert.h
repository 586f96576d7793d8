#pragma once

#include <vector>

#include "orbit/state.h"

namespace nebula {

/// To go from one place to another in a given time, around one point mass.
struct LambertProblem {
    double mu = 0;
    Vec3 from{0};
    Vec3 to{0};
    double time = 0;
    int revolutions = 0;  ///< Whole ones, on the way.

    /// It goes counterclockwise about this. Between opposite places, this also sets the plane.
    Vec3 pole{0, 0, 1};
};

struct LambertArc {
    Vec3 departure{0};  ///< The velocities at the two ends.
    Vec3 arrival{0};
};

/// One arc with no revolutions. With some there are two, the smaller orbit first, or none if the
/// time is too short. Throws InputError for a problem that has no meaning.
std::vector<LambertArc> solve_lambert(const LambertProblem& problem);

}  // namespace nebula
