#pragma once

#include <span>

#include "simulation/system.h"

namespace nebula {

/// Whether a body has left for good: it is unbound from all the others together, moves away, and is
/// both 10 periapses out and 3 times as far as any body that stays. `states` are those of
/// system.bodies, of which only the body and the `massive` are read. `direction` is time's.
bool has_escaped(const System& system, std::span<const State> states,
                 std::span<const std::size_t> massive, std::size_t body, double direction);

}  // namespace nebula
