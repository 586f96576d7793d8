#include "planet/settings/planet_parts.h"

#include <algorithm>

namespace nebula {

bool same_part(const PlanetPart& part, const PlanetSettings& a, const PlanetSettings& b) {
    return std::ranges::all_of(part.sections, [&](const char* key) {
        const auto loaded_by = [&](const PlanetSettings& planet) {
            return planet.loaded.contains(key) ? planet.loaded.at(key)
                                               : std::vector<std::shared_ptr<const void>>();
        };
        return same_section(a, b, key) && loaded_by(a) == loaded_by(b);
    });
}

void copy_part(const PlanetPart& part, const PlanetSettings& from, PlanetSettings& to) {
    for (const char* key : part.sections) {
        planet_file_table().section(key)->copy(&to, &from);
        if (from.loaded.contains(key)) to.loaded[key] = from.loaded.at(key);
    }
}

}  // namespace nebula
