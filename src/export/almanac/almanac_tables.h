#pragma once

#include "almanac/almanac.h"

namespace nebula {

/// A row for each event.
std::string almanac_csv(const Almanac& almanac);

/// The same rows, with the days, years, calendar, sky and tides.
std::string almanac_json(const Almanac& almanac);

}  // namespace nebula
