#include <algorithm>

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/arguments/region_flags.h"
#include "cli/command_files.h"
#include "cli/new_files.h"
#include "core/text.h"
#include "export/maps/maps.h"
#include "export/model/export_options.h"
#include "export/region/region_survey.h"
#include "export/region/terrain_maps.h"
#include "planet/climate/seasonal_climate.h"

namespace nebula::cli {

void run_maps(const Arguments& arguments, Terminal& terminal) {
    MapOptions options{.cube =
                           choice("--layout", arguments.layout, {"equirectangular", "cube"}) == 1};
    options.width = static_cast<std::size_t>(whole_number(
        "--width", arguments.width.value_or(options.cube || arguments.region ? "1024" : "2048"),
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
    // The terrain is a folder of its own, and is named as if it were one more map.
    std::vector<std::string> kinds = map_names();
    const auto terrain = static_cast<int>(kinds.size());
    kinds.emplace_back("terrain");
    bool with_terrain = false;
    for (const int kind : choices<int>("--maps", arguments.maps, kinds))
        kind == terrain ? void(with_terrain = true)
                        : options.maps.push_back(static_cast<MapKind>(kind));
    if (with_terrain && !arguments.region)
        throw InputError("a terrain is of a region; add --region LON,LAT --extent 2km");
    if (arguments.region &&
        (options.cube || std::ranges::count(options.maps, MapKind::packed) +
                                 std::ranges::count(options.maps, MapKind::gradient) >
                             0))
        throw InputError(
            "--layout cube and the packed and gradient maps are for the whole planet; leave them "
            "out with --region");

    const PlanetPointer planet = open_named_planet(arguments, terminal);
    options.region = region_of(arguments, planet->settings().radius);
    const auto region = region_options(arguments, planet->settings().radius);
    if (arguments.maps.empty()) {
        options.maps = usual_maps(*planet);
        const auto refusal = region ? region_refusal(*planet, region->extent) : std::nullopt;
        with_terrain = region && !refusal;
        if (refusal && target != Engine::any) terminal.note({"there is no terrain: " + *refusal});
    }
    for (const MapKind kind : options.maps) {
        if (has_map(*planet, kind)) continue;
        if (kind >= MapKind::koppen && kind <= MapKind::precipitation)
            throw InputError(std::string(no_climate));
        terminal.note({fmt::format(
            "this planet has no {}, so that map {}", map_names()[static_cast<std::size_t>(kind)],
            kind == MapKind::plates || kind == MapKind::basins ? "shows only its relief"
                                                               : "is blank")});
    }

    make_folder(arguments.output);
    OutputSet files(planet->settings().sources);
    const std::filesystem::path folder = std::filesystem::path(arguments.output) / "terrain";
    if (with_terrain) {
        files.add_folder(folder);
        terminal.note(write_terrain_maps(*planet, *region,
                                         {target, static_cast<std::int64_t>(options.width)}, folder,
                                         files, terminal.progress("making the terrain")));
    }
    const std::size_t first_map = files.paths().size();
    if (!options.maps.empty())
        write_maps(*planet, options, arguments.output, files, terminal.progress("drawing maps"));
    files.commit();
    std::vector<std::string> names;
    for (const auto& path : std::span(files.paths()).subspan(first_map))
        names.push_back(path.filename().string());
    if (with_terrain) names.emplace_back("an engine's terrain (see terrain/README.txt)");
    terminal.say(fmt::format("wrote {} to {}", list_of(names, "and"), arguments.output));
}

}  // namespace nebula::cli
