#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "planet/planet_settings.h"

namespace nebula {

std::vector<std::string> preset_names();

/// Throws InputError for an unknown name. Presets may improve between releases, which changes no
/// saved planet: a file holds the expanded settings.
PlanetSettings make_preset(std::string_view name, std::int64_t seed);

}  // namespace nebula
