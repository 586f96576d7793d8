#include <algorithm>

#include "cli/arguments/flag_values.h"
#include "cli/arguments/region_flags.h"
#include "cli/command_files.h"
#include "core/text.h"
#include "export/model/model_export.h"
#include "export/region/region_export.h"

namespace nebula::cli {
namespace {

ModelFormat format_of(const std::string& output) {
    const std::string given = ascii_lowercase(std::filesystem::path(output).extension().string());
    for (const ModelFormat format :
         {ModelFormat::gltf, ModelFormat::fbx, ModelFormat::obj, ModelFormat::stl}) {
        if (given == extension_of(format)) return format;
    }
    require_extension(output, ".glb", ", .gltf, .fbx, .obj or .stl");
    return ModelFormat::glb;
}

ExportOptions export_options(const Arguments& arguments, ModelFormat format, const System& system) {
    ExportOptions options{
        .format = format, .loose_textures = arguments.loose_textures, .shaders = arguments.shaders};
    const Table& table = export_table();
    for (const auto& [key, text] : arguments.model) {
        if (text) table.field(key)->set(&options, value_of(*table.field(key), *text, system));
    }
    const std::vector<std::string> parts = part_names();
    for (const std::string& part : parts) table.field(part)->set(&options, arguments.parts.empty());
    for (const std::string& part : arguments.parts)
        table.field(parts[choice("--parts", part, parts)])->set(&options, true);
    return options;
}

}  // namespace

void run_export(const Arguments& arguments, Terminal& terminal) {
    const ModelFormat format = format_of(arguments.output);
    const Content content = open_content(arguments, terminal);
    const Scene* scene = std::get_if<Scene>(&content);
    const ExportOptions options = export_options(
        arguments, format, scene != nullptr ? scene->system : System{.units = Units::si});
    if (arguments.relative_to && scene == nullptr)
        throw InputError("--relative-to is for a system, and this is a planet");
    const Center origin = arguments.relative_to
                              ? center_named("--relative-to", *arguments.relative_to, scene->system)
                              : Center{};
    if (scene != nullptr && (arguments.region || arguments.extent))
        throw InputError("a region is on one planet; name it with --body");
    const PlanetPointer planet = scene == nullptr ? std::get<PlanetPointer>(content) : nullptr;
    const auto region = region_options(arguments, planet ? planet->settings().radius : 1);
    const Progress progress = terminal.progress("exporting");
    const ExportReport report =
        scene != nullptr ? export_scene(*scene, options, arguments.output, progress, origin)
        : region         ? export_region(*planet, *region, options, arguments.output, progress)
                         : export_planet(*planet, options, arguments.output, progress);
    terminal.note(report.notices);
    for (const std::string& wanted : arguments.parts) {
        const std::string kind = ascii_lowercase(trim(wanted));
        const bool in_the_sky = region && kind != "terrain" && kind != "ocean" && kind != "props";
        if (!in_the_sky && std::ranges::count(report.parts, kind, &ExportReport::Part::kind) == 0)
            terminal.note({"the model has no " + kind});
    }
    arguments.json ? terminal.print(report_json(report)) : terminal.say(report_text(report));
}

}  // namespace nebula::cli
