#include "platform/fonts.h"

#include "platform/windows/win32.h"

namespace nebula {
namespace {

/// The names are given in nebula.rc.in.
std::optional<std::string_view> resource_named(const wchar_t* name) {
    HRSRC found = FindResourceW(nullptr, name, RT_RCDATA);
    if (found == nullptr) return std::nullopt;
    return std::string_view(static_cast<const char*>(LockResource(LoadResource(nullptr, found))),
                            SizeofResource(nullptr, found));
}

}  // namespace

std::optional<std::string_view> carried_label_font() {
    return resource_named(L"SANS");
}

void register_carried_fonts() {
    for (const wchar_t* name : {L"SERIF", L"SERIF_ITALIC"}) {
        DWORD added = 0;
        if (const auto font = resource_named(name))
            AddFontMemResourceEx(const_cast<char*>(font->data()), static_cast<DWORD>(font->size()),
                                 nullptr, &added);
    }
}

}  // namespace nebula
