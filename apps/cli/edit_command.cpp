#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "commands.h"
#include "core/errors.h"

namespace nebula::cli {

void run_edit(const Arguments& arguments, Terminal& /*terminal*/) {
    if (!arguments.assignments.empty())
        throw InputError("the editor takes no --set; change the setting in its inspector");
    // A build has its editor beside it. Where there is no /proc, the search path decides.
    std::error_code unknown;
    const auto beside =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("nebula-editor");
    std::vector<std::string> words{std::filesystem::exists(beside, unknown) ? beside.string()
                                                                            : "nebula-editor"};
    if (!arguments.file.empty()) words.insert(words.end(), {"--", arguments.file});
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execvp(pointers[0], pointers.data());
    throw Failure(std::string("nebula-editor could not be started (") + std::strerror(errno) +
                  "); it is built where Qt 6 is installed, as by `scripts/run edit`");
}

}  // namespace nebula::cli
