// A std::filesystem::path gives its string() as UTF-8, but the library of GCC 12.2 reads a string
// into a path as Latin-1, through std::codecvt<wchar_t, char>. The linker sends those calls here
// instead (see src/CMakeLists.txt), so that no place that makes a path has to know.
#include <algorithm>
#include <cwchar>
#include <locale>

#include "platform/windows/win32.h"

namespace nebula::win32 {

extern "C" std::codecvt_base::result NEBULA_PATH_DECODER(const void* /*facet*/,
                                                         std::mbstate_t& /*state*/,
                                                         const char* from, const char* from_end,
                                                         const char*& from_next, wchar_t* to,
                                                         const wchar_t* to_end, wchar_t*& to_next) {
    const std::wstring wide = to_utf16({from, from_end});
    if (std::ssize(wide) > to_end - to) return std::codecvt_base::error;
    from_next = from_end;
    to_next = std::ranges::copy(wide, to).out;
    return std::codecvt_base::ok;
}

}  // namespace nebula::win32
