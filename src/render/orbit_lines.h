#pragma once

#include <vector>

#include "simulation/system.h"

namespace nebula {

struct OrbitLine {
    std::size_t body = 0;
    std::vector<Vec3> points;  ///< In the world frame.
};

/// Where each of the first `count` bodies goes next, around where its primary is now.
///
/// That is the predicted path over one orbit. Where predicting so far would take too long, or the
/// path only retraces a conic, it is the conic, which closes neatly. Lines end `limit` from there.
std::vector<OrbitLine> orbit_lines(const System& now, std::size_t count, double limit);

}  // namespace nebula
