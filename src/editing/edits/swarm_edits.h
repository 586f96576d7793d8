#pragma once

#include "editing/project/revision.h"

namespace nebula {

/// Adds a swarm that suits a body: a ring for a planet, a disk for a star, and a cluster for one
/// without a size. Throws InputError for a ship.
void add_swarm(Revision& revision, std::size_t body);

}  // namespace nebula
