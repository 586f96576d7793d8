#include "platform/links.h"

#include "platform/windows/win32.h"

namespace nebula {

std::filesystem::path end_of_links(std::filesystem::path path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return path;
    const win32::Handle file = win32::open_file(path.c_str(), 0, OPEN_EXISTING);
    if (!file) return path;
    const std::wstring end = win32::text_from([&](wchar_t* buffer, DWORD size) {
        return GetFinalPathNameByHandleW(file.get(), buffer, size, 0);
    });
    // It comes as \\?\C:\... or \\?\UNC\server\..., which std::filesystem cannot take apart.
    if (end.starts_with(LR"(\\?\UNC\)")) return L'\\' + end.substr(7);
    return end.empty() ? path : std::filesystem::path(end.substr(4));
}

// Windows has no names for them, so those of Unix serve, and scripts need not differ.
std::optional<int> descriptor_named(const std::filesystem::path& path) {
    int descriptor = 0;
    for (const wchar_t* name : {L"/dev/stdin", L"/dev/stdout", L"/dev/stderr"}) {
        if (path.native() == name) return descriptor;
        ++descriptor;
    }
    return std::nullopt;
}

}  // namespace nebula
