#pragma once

#include "simulation/model/companions.h"

namespace nebula {

/// The heaviest body with its companions, or nothing if it has none. An `orbit` leaves the first of
/// a pair at rest, so such a pair often drifts, and takes the whole system along.
inline Center central_pair(const System& system) {
    const auto heaviest = std::ranges::max_element(system.bodies, {}, &Body::mass);
    const Center group =
        Companions(system).group_of(static_cast<std::size_t>(heaviest - system.bodies.begin()));
    return group.size() > 1 ? group : Center{};
}

/// From the first of its bodies to the farthest.
inline double width_of(const System& system, const Center& center) {
    double width = 0;
    for (const std::size_t body : center)
        width = std::max(width, distance(system.bodies[body].state.position,
                                         system.bodies[center.front()].state.position));
    return width;
}

}  // namespace nebula
