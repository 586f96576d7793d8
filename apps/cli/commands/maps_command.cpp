#include <algorithm>

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/new_files.h"
#include "core/text.h"
#include "export/maps/maps.h"
#include "export/model/export_options.h"

namespace nebula::cli {

void run_maps(const Arguments& arguments, Terminal& terminal) {
    MapOptions options{.cube =
                           choice("--layout", arguments.layout, {"equirectangular", "cube"}) == 1};
    options.width = static_cast<std::size_t>(
        whole_number("--width", arguments.width.value_or(options.cube ? "1024" : "2048"),
                     min_map_width, max_map_width));
    if (arguments.width) options.strip_width = options.width;
    constexpr std::array encodings{MapEncoding::png16, MapEncoding::exr, MapEncoding::r32};
    const auto target = static_cast<Engine>(
        choice("--target", arguments.target, export_table().field("target")->choices));
    // Godot reads only 8 bits of a PNG.
    options.height_encoding = encodings.at(
        choice("--height-format",
               arguments.height_format.value_or(target == Engine::godot ? "exr" : "png"),
               {"png", "exr", "r32"}));
    options.green_down = target == Engine::unreal;
    for (const std::string& name : arguments.maps) {
        const auto kind = static_cast<MapKind>(choice("--maps", name, map_names()));
        if (std::ranges::count(options.maps, kind) == 0) options.maps.push_back(kind);
    }
    const PlanetPointer planet = open_named_planet(arguments, terminal);
    const std::vector<MapKind> usual = usual_maps(*planet);
    if (options.maps.empty()) options.maps = usual;
    for (const MapKind kind : {MapKind::clouds, MapKind::rings, MapKind::emission}) {
        if (std::ranges::count(options.maps, kind) > std::ranges::count(usual, kind)) {
            terminal.note({fmt::format("this planet has no {}, so that map is blank",
                                       map_names()[static_cast<std::size_t>(kind)])});
        }
    }
    make_folder(arguments.output);
    OutputSet files(planet->settings().sources);
    write_maps(*planet, options, arguments.output, files, terminal.progress("drawing maps"));
    files.commit();
    std::vector<std::string> names;
    for (const auto& path : files.paths()) names.push_back(path.filename().string());
    terminal.say(fmt::format("wrote {} to {}", list_of(names, "and"), arguments.output));
}

}  // namespace nebula::cli
