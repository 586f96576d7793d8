#pragma once

#include "document/document.h"
#include "planet/settings/planet_settings.h"
#include "scene/sources.h"

namespace nebula {

/// Reads the element files and models that a planet's population names, and adds them to its
/// sources. Every mistake goes to `problems`.
void load_population_files(const Sources& sources, const Document& document, PlanetSettings& planet,
                           std::vector<Problem>& problems);

}  // namespace nebula
