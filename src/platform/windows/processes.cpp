#include "platform/processes.h"

#include <array>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "platform/windows/win32.h"

namespace nebula {
namespace {

[[noreturn]] void throw_last_error() {
    win32::set_errno();
    throw std::system_error(errno, std::generic_category());
}

/// A program splits its own command line. There, backslashes are escapes only before a quote.
std::string quoted_word(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Beside us or on the PATH. Windows would also run one that lay among the user's downloads.
std::wstring find_program(const std::string& name) {
    const std::wstring folders =
        program_folder().native() + L';' + win32::to_utf16(environment_variable("PATH"));
    const std::wstring wanted = win32::to_utf16(name);
    std::wstring found = win32::text_from([&](wchar_t* buffer, DWORD size) {
        return SearchPathW(folders.c_str(), wanted.c_str(), L".exe", size, buffer, nullptr);
    });
    if (found.empty()) throw std::system_error(ENOENT, std::generic_category());
    return found;
}

win32::Handle start_process(const std::vector<std::string>& command, HANDLE input) {
    std::string line;
    for (const std::string& word : command) line += (line.empty() ? "" : " ") + quoted_word(word);
    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = input,
                         .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    for (HANDLE handle : {startup.hStdInput, startup.hStdOutput, startup.hStdError})
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    const std::wstring program = find_program(command.front());
    std::wstring wide_line = win32::to_utf16(line);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), wide_line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &startup, &started) == FALSE)
        throw_last_error();
    CloseHandle(started.hThread);
    return win32::Handle(started.hProcess);
}

DWORD wait_for_status(const win32::Handle& process) {
    DWORD status = 1;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return status;
}

}  // namespace

std::string environment_variable(const char* name) {
    const std::wstring wide_name = win32::to_utf16(name);
    return win32::to_utf8(win32::text_from([&](wchar_t* buffer, DWORD size) {
        return GetEnvironmentVariableW(wide_name.c_str(), buffer, size);
    }));
}

std::filesystem::path program_folder() {
    const std::filesystem::path program = win32::text_from(
        [](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); });
    return program.parent_path();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems write to it.
void become_program(std::vector<std::string> command) {
    std::exit(
        static_cast<int>(wait_for_status(start_process(command, GetStdHandle(STD_INPUT_HANDLE)))));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
PipedProgram::PipedProgram(std::vector<std::string> command) {
    std::array<HANDLE, 2> ends{};
    if (CreatePipe(&ends[0], &ends[1], nullptr, 1U << 20U) == FALSE) throw_last_error();
    const win32::Handle reader(ends[0]);
    win32::Handle writer(ends[1]);
    win32::Handle process = start_process(command, reader.get());
    input_ = win32::stream_of(std::move(writer), "wb");
    if (input_ == nullptr) throw std::system_error(errno, std::generic_category());
    process_ = HandleToLong(process.release());
}

bool PipedProgram::write(std::span<const std::uint8_t> bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), input_) == bytes.size();
}

bool PipedProgram::finish() {
    if (input_ == nullptr) return false;
    const bool written = std::fclose(std::exchange(input_, nullptr)) == 0;
    const win32::Handle process(LongToHandle(static_cast<long>(process_)));
    return wait_for_status(process) == 0 && written;
}

}  // namespace nebula
