#include "platform/windows/win32.h"

#include <cerrno>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <io.h>

namespace nebula::win32 {

std::wstring to_utf16(std::string_view text) {
    std::wstring wide(text.size(), 0);
    wide.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                            static_cast<int>(wide.size()))));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    std::string narrow(3 * text.size(), 0);
    narrow.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                            static_cast<int>(narrow.size()), nullptr, nullptr)));
    return narrow;
}

std::wstring text_from(const std::function<DWORD(wchar_t* buffer, DWORD size)>& fill) {
    for (std::wstring text(MAX_PATH, 0);;) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
        text.resize(2 * std::size_t{length});
    }
}

void set_errno() {
    const DWORD error = GetLastError();
    const std::error_condition match =
        std::system_category().default_error_condition(static_cast<int>(error));
    errno = error == ERROR_SHARING_VIOLATION              ? EBUSY
            : error == ERROR_PATH_NOT_FOUND               ? ENOENT
            : match.category() == std::generic_category() ? match.value()
                                                          : EIO;
}

bool when_file_is_free(const std::function<bool()>& attempt) {
    for (int tries = 1; !attempt(); ++tries) {
        const DWORD error = GetLastError();
        if (tries == 50 || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            return false;
        Sleep(20);
    }
    return true;
}

Handle open_file(const wchar_t* name, DWORD access, DWORD creation) {
    HANDLE file = CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

bool is_folder(const wchar_t* name) {
    const DWORD attributes = GetFileAttributesW(name);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

std::FILE* stream_of(Handle file, const char* mode) {
    const int descriptor =
        _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) return nullptr;
    std::ignore = file.release();  // It is the descriptor's now.
    std::FILE* stream = _fdopen(descriptor, mode);
    if (stream == nullptr) _close(descriptor);
    return stream;
}

HANDLE handle_of(std::FILE* stream) {
    return LongToHandle(static_cast<long>(_get_osfhandle(_fileno(stream))));
}

}  // namespace nebula::win32
