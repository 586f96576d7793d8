#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/horizons/horizons_table.h"

namespace nebula {

/// A row from each table, all at one time: the `wanted` date or Julian day, or else the first that
/// they share. Throws InputError if there is none.
std::vector<HorizonsRow> rows_at_one_time(const std::vector<HorizonsTable>& tables,
                                          const std::optional<std::string>& wanted);

/// "2023-Feb-25 00:00:00 (JD 2460000.5)"
std::string describe_time(const HorizonsRow& row);

}  // namespace nebula
