#pragma once

#include <array>
#include <span>

#include "planet/settings/planet_settings.h"

namespace nebula {

/// Some sections of a planet file that are built as one, and that it can take from another file.
struct PlanetPart {
    const char* key;  ///< Under [planet], which names that file.
    std::optional<std::string> PlanetSettings::* file;
    std::span<const char* const> sections;
};

inline constexpr std::array shape_sections{"geography", "layer",   "terrain", "ground",
                                           "ocean",     "feature", "brush"};
inline constexpr std::array palette_sections{"color"};
inline constexpr PlanetPart shape_part{"shape", &PlanetSettings::shape, shape_sections};
inline constexpr PlanetPart palette_part{"palette", &PlanetSettings::palette, palette_sections};
inline constexpr std::array planet_parts{&shape_part, &palette_part};

/// Those of a shape that its features and strokes lie on.
inline constexpr PlanetPart base_part{"shape", &PlanetSettings::shape,
                                      std::span(shape_sections).first<5>()};

/// Whether two planets say the same in those sections, and have read the same pictures for them.
bool same_part(const PlanetPart& part, const PlanetSettings& a, const PlanetSettings& b);

void copy_part(const PlanetPart& part, const PlanetSettings& from, PlanetSettings& to);

}  // namespace nebula
