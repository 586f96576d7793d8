#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "core/math/places.h"
#include "export/atlas/atlas.h"
#include "platform/fonts.h"

namespace nebula::cli {

void run_atlas(const Arguments& arguments, Terminal& terminal) {
    const auto chosen = [](const char* key, const std::string& text) {
        return choice(flag_for(key).c_str(), text, atlas_options_table().field(key)->choices);
    };
    AtlasOptions options{static_cast<MapProjection>(chosen("projection", arguments.projection)),
                         static_cast<AtlasStyle>(chosen("style", arguments.style)),
                         whole_number("--width", arguments.width.value_or("2000"), 400, 8000)};
    if (arguments.center && arguments.region)
        throw InputError("--center and --region both say where the middle is; keep one");
    const PlanetPointer planet = open_named_planet(arguments, terminal);
    const auto region = region_of(arguments, planet->settings().radius);
    const Vec2 middle = place_of_direction(
        region ? region->center
               : direction_if("--center", arguments.center).value_or(Vec3(1, 0, 0)));
    options.longitude = middle.x;
    options.latitude = middle.y;
    if (region) options.extent = region->side * planet->settings().radius;
    if (!planet->settings().climate)
        terminal.note(
            {"this planet has no [climate] table, so its atlas has no maps of climate, rain or "
             "wind"});

    register_carried_fonts();
    OutputSet files(planet->settings().sources);
    files.add_folders(arguments.output);
    write_atlas(*planet, options, arguments.output, files, terminal.progress("drawing the atlas"));
    files.commit();
    terminal.say("wrote " + (std::filesystem::path(arguments.output) / "index.html").string());
}

}  // namespace nebula::cli
