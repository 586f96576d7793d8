#include <system_error>

#include "cli/commands.h"
#include "core/errors.h"
#include "platform/processes.h"

namespace nebula::cli {

void run_edit(const Arguments& arguments, Terminal& /*terminal*/) {
    if (!arguments.assignments.empty())
        throw InputError("the editor takes no --set; change the setting in its inspector");
    // A build has its editor beside it. Failing that, the search path decides.
    std::error_code unknown;
    const auto beside = program_folder() / "nebula-editor";
    std::vector<std::string> words{std::filesystem::exists(beside, unknown) ? beside.string()
                                                                            : "nebula-editor"};
    if (!arguments.file.empty()) words.insert(words.end(), {"--", arguments.file});
    try {
        become_program(std::move(words));
    } catch (const std::system_error& error) {
        throw Failure("nebula-editor could not be started (" + error.code().message() +
                      "); it is built on Linux where Qt 6 is installed, as by `scripts/run edit`, "
                      "and is not in the Windows package");
    }
}

}  // namespace nebula::cli
