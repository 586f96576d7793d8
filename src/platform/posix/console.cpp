#include "platform/console.h"

#include <unistd.h>

namespace nebula {

std::vector<std::string> start_console(int argc, char** argv) {
    return {argv, argv + argc};
}

bool write_to_console(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

}  // namespace nebula
