#include "flag_values.h"
#include "new_files.h"
#include "scene/opening.h"
#include "scene/settings_reader.h"

namespace nebula::cli {
namespace {

std::vector<NewFile> system_files(const Arguments& arguments, Terminal& terminal) {
    if (arguments.ocean || arguments.relief || arguments.temperature || arguments.populate) {
        throw InputError(
            "--ocean, --relief, --temperature and --populate are for one planet; leave them out "
            "for a system");
    }
    std::vector<NewFile> files =
        new_system_files(seed_of(arguments), terminal.progress("checking the orbits"));
    for (NewFile& file : files)
        file.name = (std::filesystem::path(arguments.output) / file.name).string();
    Document document(files[0].name, files[0].text);
    std::vector<Problem> problems;
    apply_assignments(document, system_file_table(), assignments_of(arguments), problems);
    SystemSettings settings;
    read_settings(document, system_file_table(), units_of(document), &settings, problems);
    if (!problems.empty()) throw InputError(std::move(problems));
    build_system(settings);
    files[0].text = document.text();
    make_folder(arguments.output);
    return files;
}

}  // namespace

void run_new(const Arguments& arguments, Terminal& terminal) {
    check_preset(arguments.preset, {"system"});
    const std::vector<NewFile> files =
        arguments.preset == "system"
            ? system_files(arguments, terminal)
            : std::vector{planet_file(
                  arguments.output,
                  make_preset(arguments.preset, seed_of(arguments), wishes_of(arguments)),
                  arguments)};
    write_new_files(files, arguments);
    for (const NewFile& file : files) terminal.say("wrote " + file.name);
}

}  // namespace nebula::cli
