#pragma once

#include <optional>
#include <vector>

#include "simulation/model/event.h"
#include "simulation/model/osculation.h"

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
    Center reference;
    std::optional<double> span;
    bool markers = false;
};

/// One revolution, or for an open or very long orbit the time to go well past `limit`.
double span_to_show(const Osculation& orbit, double limit);

/// The same for whatever a center goes around together; 0 if that is nothing.
double span_to_show(const Center& center, const Osculations& orbits, double limit);

/// Where each body goes next, around where its center is now, or else the reference.
///
/// With no span, that is the predicted path over one orbit. Where predicting so far would take too
/// long, or the path only retraces a conic, it is the conic, which closes neatly.
std::vector<OrbitLine> orbit_lines(const System& now, const OrbitLineOptions& options);

}  // namespace nebula
