#include "scene/new_system.h"

#include <array>

#include "core/hash.h"
#include "core/text.h"
#include "planet/presets.h"
#include "scene/settings_writer.h"
#include "simulation/system_maker.h"

namespace nebula {

std::vector<NewFile> new_system_files(std::int64_t seed, const Progress& progress) {
    SystemSettings system = make_system(seed, progress);
    std::vector<NewFile> files{{"system.toml", ""}};
    std::size_t planets = 0;
    for (BodySettings& body : system.bodies) {
        if (body.kind == BodyKind::star) continue;
        Random random(static_cast<std::uint64_t>(seed), files.size());
        // Hot inside, temperate next, and cold outside.
        const bool moon = body.orbit->around != system.name;
        constexpr std::array zones{"desert", "earth", "ice", "desert", "ice"};
        PlanetSettings planet = make_preset(moon ? "moon" : zones.at(planets++),
                                            static_cast<std::int64_t>(random.below(1000000)));
        planet.name = body.name;
        planet.radius = *body.radius;
        body.planet = ascii_lowercase(body.name) + ".toml";
        files.push_back({*body.planet, write_settings(planet_file_table(), &planet)});
    }
    files.front().text = write_settings(system_file_table(), &system);
    return files;
}

}  // namespace nebula
