#pragma once

#include "planet/planet_settings.h"
#include "scene/document.h"

namespace nebula {

/// Reads the element files and models that a planet's population names, and adds them to its
/// sources. Every mistake goes to `problems`.
void load_population_files(const Document& document, PlanetSettings& planet,
                           std::vector<Problem>& problems);

}  // namespace nebula
