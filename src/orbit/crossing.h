#pragma once

#include "orbit/elements.h"

namespace nebula {

/// Whether two bound orbits around one body cross: each reaches into the other's range of
/// distances, and somewhere they pass within `margin`. Pluto's and Neptune's do only the first.
bool orbits_cross(const Elements& a, const Elements& b, double margin);

}  // namespace nebula
