#include "scene/new_system.h"

#include "planet/presets.h"
#include "scene/settings_writer.h"
#include "simulation/system_settings.h"

namespace nebula {

std::vector<NewFile> new_system_files(std::int64_t seed) {
    const SystemSettings system{
        .name = "Home",
        .bodies = {
            {.name = "Sun",
             .kind = BodyKind::star,
             .radius = 200,
             .surface_gravity = 50,
             .pinned = true},
            {.name = "Terra",
             .planet = "terra.toml",
             .radius = 50,
             .surface_gravity = 10,
             .orbit =
                 OrbitSettings{.around = "Sun", .semi_major_axis = 3000, .eccentricity = 0.02}},
            {.name = "Luna",
             .planet = "luna.toml",
             .radius = 14,
             .surface_gravity = 1.5,
             .orbit = OrbitSettings{.around = "Terra", .semi_major_axis = 140}}}};
    const PlanetSettings terra = make_preset("earth", seed);
    const PlanetSettings luna = make_preset("moon", seed);
    return {{"system.toml", write_settings(system_file_table(), &system)},
            {"terra.toml", write_settings(planet_file_table(), &terra)},
            {"luna.toml", write_settings(planet_file_table(), &luna)}};
}

}  // namespace nebula
