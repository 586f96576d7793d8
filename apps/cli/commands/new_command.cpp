#include "cli/new_files.h"

namespace nebula::cli {
namespace {

std::vector<NewFile> system_files(const Arguments& arguments, Terminal& terminal) {
    if (arguments.ocean || arguments.relief || arguments.temperature || arguments.populate ||
        arguments.radius || arguments.geography) {
        throw InputError(
            "--ocean, --relief, --temperature, --radius, --geography and --populate are for one "
            "planet; leave them out for a system");
    }
    std::vector<NewFile> files =
        new_system_files(seed_of(arguments), terminal.progress("checking the orbits"));
    for (NewFile& file : files)
        file.name = (std::filesystem::path(arguments.output) / file.name).string();
    // A path such as ../sky.png leads nowhere until the folder is there.
    const bool is_new = !std::filesystem::exists(arguments.output);
    make_folder(arguments.output);
    try {
        files[0] = system_file(files[0], arguments, files);
    } catch (const InputError&) {
        if (is_new) std::filesystem::remove(arguments.output);
        throw;
    }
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
