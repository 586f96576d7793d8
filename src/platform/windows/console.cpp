#include "platform/console.h"

#include <cerrno>
#include <optional>

#include <fcntl.h>
#include <io.h>

#include "platform/windows/win32.h"

#include <shellapi.h>

namespace nebula {
namespace {

/// Nothing for a file or a pipe, and for NUL, which isatty() takes for a terminal.
std::optional<DWORD> console_mode(std::FILE* stream) {
    DWORD mode = 0;
    if (GetConsoleMode(win32::handle_of(stream), &mode) == FALSE) return std::nullopt;
    return mode;
}

}  // namespace

// main()'s own arguments have lost what the user's code page cannot spell.
std::vector<std::string> start_console(int /*argc*/, char** /*argv*/) {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    arguments.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) arguments.push_back(win32::to_utf8(words[i]));
    LocalFree(static_cast<void*>(words));
    return arguments;
}

bool write_to_console(std::FILE* stream, std::string_view text) {
    if (!console_mode(stream)) {
        if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
            std::fflush(stream) == 0)
            return true;
        if (errno == EINVAL) errno = EPIPE;  // As the C library reports a closed pipe.
        return false;
    }
    // As bytes, a console would show it in the user's code page.
    const std::wstring wide = win32::to_utf16(text);
    DWORD written = 0;
    for (std::wstring_view left = wide; !left.empty(); left.remove_prefix(written)) {
        if (WriteConsoleW(win32::handle_of(stream), left.data(), static_cast<DWORD>(left.size()),
                          &written, nullptr) == FALSE) {
            win32::set_errno();
            return false;
        }
    }
    return true;
}

bool is_terminal(std::FILE* stream) {
    const auto mode = console_mode(stream);
    return mode && SetConsoleMode(win32::handle_of(stream),
                                  *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

}  // namespace nebula
