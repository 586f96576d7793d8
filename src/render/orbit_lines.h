#pragma once

#include <optional>
#include <vector>

#include "simulation/event.h"
#include "simulation/hierarchy.h"

namespace nebula {

/// In the world frame.
struct OrbitLine {
    std::size_t body = 0;
    std::vector<Vec3> points;
    std::vector<std::pair<EventKind, Vec3>> events;
};

struct OrbitLineOptions {
    std::size_t count = 0;  ///< The first bodies get lines.
    double limit = 0;       ///< Lines end this far from where they start.
    std::optional<std::size_t> reference;
    std::optional<double> span;
    bool markers = false;
};

/// One revolution, or for an open or very long orbit the time to go well past `limit`.
double span_to_show(const Osculation& orbit, double limit);

/// For each body, whether it is one of several near equals at the heart of a system. Among those
/// nobody is the center, and all move around their center of mass.
std::vector<bool> find_peers(const System& system);

/// Where each body goes next, around where its primary is now, or else the reference body.
///
/// With no span, that is the predicted path over one orbit. Where predicting so far would take too
/// long, or the path only retraces a conic, it is the conic, which closes neatly.
std::vector<OrbitLine> orbit_lines(const System& now, const OrbitLineOptions& options);

}  // namespace nebula
