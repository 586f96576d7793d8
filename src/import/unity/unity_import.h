#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planet/settings/planet_settings.h"

namespace nebula {

/// How the Unity project turned noise into height, which its shape file does not say.
enum class ElevationRule {
    clamped,    ///< Each layer is cut off at its threshold, and there is no sea.
    with_sign,  ///< Layers go negative, and what is below the radius is sea.
};

struct AssetFile {
    std::string source;
    std::string text;
};

struct Import {
    PlanetSettings settings;
    std::vector<std::string> notices;  ///< The rule that was assumed, and what was ignored.
    std::vector<std::string> warnings;
    bool rule_is_guessed = false;
};

/// From the settings of the "Procedural Planets" tutorials and their offspring. Throws InputError
/// for any other asset.
Import import_unity(const AssetFile& shape, const std::optional<AssetFile>& colors,
                    std::optional<ElevationRule> rule);

}  // namespace nebula
