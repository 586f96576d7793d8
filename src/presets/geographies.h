#pragma once

#include "presets/draft.h"

namespace nebula {

/// Lays a finished planet's layers, much weakened, over plates and valleys.
void give_geography(Draft& draft);

/// Makes a planet with a geography look right at its radius: its air and clouds must clear its
/// mountains.
void fit_to_geography(PlanetSettings& planet);

}  // namespace nebula
