#pragma once

#include <optional>

#include "simulation/model/event.h"
#include "simulation/model/system.h"

/// Bodies that become swarms. Mass, momentum and the center of mass are kept.
namespace nebula {

/// Carries out a hit that is too hard for a merger: changes the bodies, and adds their debris.
/// `relative` is the first's state from the second as they touched. Returns an impact if the
/// lighter is to be removed, or else a graze; nothing if they simply merge.
std::optional<Event> shatter(System& system, std::size_t first, std::size_t second,
                             const State& relative);

/// Within this distance of the host, tides pull the body apart. 0 if they never do.
double tearing_distance(const System& system, std::size_t body, std::size_t host);

/// Adds the pile of rubble that takes the body's place, and returns its breakup.
Event tear_apart(System& system, std::size_t body, std::size_t host);

}  // namespace nebula
