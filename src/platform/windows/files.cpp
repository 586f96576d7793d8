#include "platform/files.h"

#include <cerrno>
#include <string>

#include <io.h>

#include "platform/links.h"
#include "platform/processes.h"
#include "platform/windows/win32.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

std::FILE* stream_on_copy(int descriptor, const char* mode) {
    const int copy = _dup(descriptor);
    if (copy < 0) return nullptr;
    std::FILE* stream = _fdopen(copy, mode);
    if (stream == nullptr) _close(copy);
    return stream;
}

}  // namespace

// _wfopen() knows no "x", and its files cannot be deleted while they are open, as Ctrl-C must.
std::FILE* open_stream(const fs::path& path, const char* mode) {
    const std::string_view letters = mode;
    const bool reads = letters.starts_with('r');
    if (const auto descriptor = descriptor_named(path))
        return stream_on_copy(*descriptor, reads ? "rb" : "wb");
    const wchar_t* name = is_null_device_name(path.string()) ? L"NUL" : path.c_str();
    const DWORD creation = reads || is_device_name(path.string()) ? OPEN_EXISTING
                           : letters.ends_with('x')               ? CREATE_NEW
                                                                  : CREATE_ALWAYS;
    win32::Handle file = win32::open_file(name, reads ? GENERIC_READ : GENERIC_WRITE, creation);
    if (file) return win32::stream_of(std::move(file), reads ? "rb" : "wb");
    win32::set_errno();
    if (win32::is_folder(name)) errno = EISDIR;
    return nullptr;
}

std::FILE* share_descriptor(int descriptor) {
    return stream_on_copy(descriptor, "wb");
}

bool seek_stream(std::FILE* stream, std::uint64_t position) {
    return _fseeki64(stream, static_cast<std::int64_t>(position), SEEK_SET) == 0;
}

bool flush_to_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

bool is_writable(const fs::path& path) {
    return _waccess(path.c_str(), W_OK) == 0;
}

bool replace_file(const fs::path& from, const fs::path& to) {
    const bool moved = win32::when_file_is_free(
        [&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE; });
    if (!moved) win32::set_errno();
    return moved;
}

// std::filesystem::absolute() would make C:\server\share of \\server\share.
fs::path whole_path(const fs::path& path) {
    const std::wstring whole = win32::text_from([&](wchar_t* buffer, DWORD size) {
        return GetFullPathNameW(path.empty() ? L"." : path.c_str(), size, buffer, nullptr);
    });
    return whole.empty() ? path : fs::path(whole);
}

// Windows itself takes ".." by the name, before it follows any link.
fs::path real_path(const fs::path& path) {
    return whole_path(path);
}

fs::path user_cache_folder() {
    return environment_variable("LOCALAPPDATA");
}

const char* standard_input_name() {
    return "/dev/stdin";
}

bool is_special_file(const fs::path& path) {
    return is_device_name(path.string()) || win32::is_folder(path.c_str());
}

bool is_device_name(std::string_view path) {
    // The whole name of NUL, CON or a named pipe begins so.
    return is_null_device_name(path) || descriptor_named(path) ||
           whole_path(path).native().starts_with(LR"(\\.\)");
}

bool is_null_device_name(std::string_view path) {
    return path == "/dev/null" || _stricmp(std::string(path).c_str(), "NUL") == 0;
}

}  // namespace nebula
