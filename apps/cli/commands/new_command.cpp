#include "cli/new_files.h"

namespace nebula::cli {

void run_new(const Arguments& arguments, Terminal& terminal) {
    check_preset(arguments.preset, {"system"});
    const std::vector<NewFile> files =
        arguments.preset == "system"
            ? system_files(
                  new_system(system_wishes_of(arguments), terminal.progress("checking the orbits")),
                  arguments.output, arguments)
            : std::vector{planet_file(
                  arguments.output,
                  make_preset(arguments.preset, seed_of(arguments), wishes_of(arguments)),
                  arguments)};
    write_new_files(files, arguments);
    for (const NewFile& file : files) terminal.say("wrote " + file.name);
}

}  // namespace nebula::cli
