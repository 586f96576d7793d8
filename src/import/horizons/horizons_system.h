#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/draft.h"
#include "import/horizons/horizons_table.h"

namespace nebula {

/// The targets and centers of all the tables, at one time and in one frame. Throws InputError if
/// they cannot be joined.
DraftSystem draft_from_horizons(const std::vector<HorizonsTable>& tables,
                                const std::optional<std::string>& epoch);

}  // namespace nebula
