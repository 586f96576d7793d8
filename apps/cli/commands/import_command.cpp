#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/new_files.h"
#include "core/files.h"
#include "import/system_import.h"
#include "import/unity/unity_import.h"

namespace nebula::cli {
namespace {

void import_planet(const std::vector<DataFile>& files, const Arguments& arguments,
                   Terminal& terminal) {
    if (files.size() > 2)
        throw InputError("name one shape asset, and at most one color asset after it");
    std::optional<ElevationRule> rule;
    if (arguments.rule)
        rule = static_cast<ElevationRule>(choice("--rule", *arguments.rule, {"clamped", "signed"}));
    std::optional<AssetFile> colors;
    if (files.size() == 2) colors = {files[1].path, files[1].text};
    const Import imported = import_unity({files[0].path, files[0].text}, colors, rule);
    if (arguments.epoch || arguments.system)
        throw InputError("--epoch and --system are not for Unity assets; leave them out");
    write_new_files({planet_file(arguments.output, imported.settings, arguments)}, arguments);
    terminal.note(imported.notices);
    for (const std::string& warning : imported.warnings) terminal.warn(warning);
}

void import_bodies(const std::vector<DataFile>& files, const Arguments& arguments,
                   Terminal& terminal) {
    if (arguments.rule) throw InputError("--rule is for Unity assets; leave it out");
    const ImportedSystem imported = import_system(files, {arguments.epoch, arguments.system});
    write_new_files({system_file({arguments.output, imported.text}, arguments)}, arguments);
    terminal.note(imported.notices);
    for (const std::string& warning : imported.warnings) terminal.warn(warning);
}

}  // namespace

void run_import(const Arguments& arguments, Terminal& terminal) {
    std::vector<DataFile> files{{arguments.file, read_file(arguments.file)}};
    for (const std::string& path : arguments.more_files) files.push_back({path, read_file(path)});
    for (const DataFile& file : files) refuse_overwriting({file.path}, {arguments.output});
    (holds_system_data(files[0]) ? import_bodies : import_planet)(files, arguments, terminal);
    terminal.say("wrote " + arguments.output);
}

}  // namespace nebula::cli
