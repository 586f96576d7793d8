#include "command_files.h"
#include "core/files.h"
#include "flag_values.h"
#include "new_files.h"
#include "scene/unity_import.h"

namespace nebula::cli {

void run_import(const Arguments& arguments, Terminal& terminal) {
    std::optional<ElevationRule> rule;
    if (arguments.rule)
        rule = static_cast<ElevationRule>(choice("--rule", *arguments.rule, {"clamped", "signed"}));
    std::optional<AssetFile> colors;
    if (arguments.color_file) colors = {*arguments.color_file, read_file(*arguments.color_file)};
    const Import imported = import_unity({arguments.file, read_file(arguments.file)}, colors, rule);
    refuse_overwriting({arguments.file, arguments.color_file.value_or(arguments.file)},
                       {arguments.output});
    write_new_files({planet_file(arguments.output, imported.settings, arguments)}, arguments);
    terminal.note(imported.notices);
    for (const std::string& warning : imported.warnings) terminal.warn(warning);
    terminal.say("wrote " + arguments.output);
}

}  // namespace nebula::cli
