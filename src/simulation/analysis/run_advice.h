#pragma once

#include <string>
#include <vector>

#include "simulation/model/system.h"

namespace nebula {

struct Advice {
    std::string subject;  ///< What it is about, so that the same thing is not said twice.
    std::string text;
};

/// What helps beside a shorter step, to follow "or".
std::string remedy_for_close_passes(const System& system);

/// Why a run from this state may mislead: a step too coarse for an orbit, or a system that does not
/// suit its integrator. Only the worst few bodies are named.
std::vector<Advice> advise(const System& system);

/// Bodies that start inside others, as when an altitude is typed for a distance.
std::vector<std::string> overlap_notices(const System& system);

/// Orbits that are given around one body of a pair, though they go around both. Each is at its
/// `around`.
std::vector<Conflict> enclosure_warnings(const SystemSettings& settings, const System& system);

}  // namespace nebula
