#pragma once

#include "orbit/elements.h"
#include "simulation/model/system_settings.h"

namespace nebula {

/// The conic that an `orbit` table describes, whichever keys give its size and shape. Conflicts
/// have paths within that table.
Elements elements_of(const OrbitSettings& orbit, double mu, std::vector<Conflict>& conflicts);

}  // namespace nebula
