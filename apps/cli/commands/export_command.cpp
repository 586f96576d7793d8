#include <fmt/core.h>
#include <algorithm>

#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "core/text.h"
#include "export/model/model_export.h"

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

Value value_of(const Field& field, const std::string& text, const System& system) {
    const std::string flag = flag_for(field.key);
    if (field.type == FieldType::choice)
        return field.choices[choice(flag.c_str(), text, field.choices)];
    if (field.type == FieldType::integer)
        return whole_number(flag.c_str(), text, std::llround(field.range.low),
                            std::llround(field.range.high));
    const double number = field.is_moment
                              ? moment_value(flag.c_str(), text, system)
                              : quantity(flag.c_str(), text, field.dimension, system.units);
    if (!accepts(field, number))
        throw InputError(
            fmt::format("{} is {}; choose {}", flag, quote(text), describe_allowed(field)));
    return number;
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
    const Progress progress = terminal.progress("exporting");
    const ExportReport report =
        scene != nullptr
            ? export_scene(*scene, options, arguments.output, progress, origin)
            : export_planet(*std::get<PlanetPointer>(content), options, arguments.output, progress);
    terminal.note(report.notices);
    for (const std::string& wanted : arguments.parts) {
        const std::string kind = ascii_lowercase(trim(wanted));
        if (std::ranges::count(report.parts, kind, &ExportReport::Part::kind) == 0)
            terminal.note({"the model has no " + kind});
    }
    arguments.json ? terminal.print(report_json(report)) : terminal.say(report_text(report));
}

}  // namespace nebula::cli
