#pragma once

#include "simulation/model/system.h"

namespace nebula {

/// Places the grains around `host`, or reads them, and fills in the defaults. Conflicts have paths
/// within its table, and the result is then of no use.
Swarm make_swarm(SwarmSettings settings, const Body& host, double gravitational_constant,
                 std::vector<Conflict>& conflicts);

/// The longest that suits a system's swarms and the motion of its bodies, as a round number.
double step_for_swarms(const System& system);

/// Adds the swarm that a body has become, and gives the system leapfrog, with a step that is short
/// enough for it.
void add_debris(System& system, Swarm debris);

/// For a quick look at the bodies alone: each swarm's mass goes to the body that it is around, and
/// what breaks up leaves no debris.
void gather_swarms(System& system);

}  // namespace nebula
