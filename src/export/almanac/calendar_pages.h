#pragma once

#include "almanac/almanac.h"

namespace nebula {

/// The first months of an almanac as HTML, with the moons' phases and the events on their days.
/// Empty for a world with no calendar.
std::string calendar_html(const Almanac& almanac);

}  // namespace nebula
