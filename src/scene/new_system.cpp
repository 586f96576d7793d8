#include "scene/new_system.h"

#include <array>

#include "core/math/hash.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "presets/presets.h"
#include "simulation/analysis/system_maker.h"

namespace nebula {

std::vector<NewFile> new_system_files(std::int64_t seed, const Progress& progress) {
    SystemSettings system = make_system(seed, progress);
    system.sky.seed = seed;
    std::vector<NewFile> files{{"system.toml", ""}};
    std::size_t planets = 0;
    for (BodySettings& body : system.bodies) {
        Random random(static_cast<std::uint64_t>(seed), files.size());
        const auto either = [&](const char* first, const char* second) {
            return random.below(2) == 0 ? first : second;
        };
        // Hot inside, temperate next, and cold outside.
        const std::array zones{either("desert", "lava"), "earth", either("alien", "ocean"),
                               either("gas-giant", "ice"), either("gas-giant", "ice")};
        const char* preset = !body.orbit ? "star"
                             : body.orbit->around != Names{system.name}
                                 ? either("moon", either("moon", "ice"))
                                 : zones.at(planets++);
        PlanetSettings planet =
            make_preset(preset, static_cast<std::int64_t>(random.below(1000000)));
        planet.name = body.name;
        planet.radius = *body.radius;
        body.color.reset();
        body.planet = ascii_lowercase(body.name) + ".toml";
        files.push_back({*body.planet, write_settings(planet_file_table(), &planet)});
    }
    files.front().text = write_settings(system_file_table(), &system);
    return files;
}

}  // namespace nebula
