#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#define UNICODE
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// What the files that call Windows share.
namespace nebula::win32 {

/// What is not text becomes U+FFFD.
std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// From a function that fills a buffer, and returns the length used or else the size needed.
/// Empty if it fails.
std::wstring text_from(const std::function<DWORD(wchar_t* buffer, DWORD size)>& fill);

/// Sets errno to the nearest match of GetLastError().
void set_errno();

/// Tries again for a second while the file is in use. A virus scanner opens each new file briefly,
/// and it cannot be renamed or deleted meanwhile.
bool when_file_is_free(const std::function<bool()>& attempt);

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null on failure. Others may go on reading, writing and deleting the file, as on Unix.
Handle open_file(const wchar_t* name, DWORD access, DWORD creation);
bool is_folder(const wchar_t* name);

/// Null on failure, with errno set. The mode is "rb" or "wb".
std::FILE* stream_of(Handle file, const char* mode);
HANDLE handle_of(std::FILE* stream);

}  // namespace nebula::win32
