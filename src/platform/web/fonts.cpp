#include "platform/fonts.h"

#include "platform/web/atlas_fonts.h"

namespace nebula {
namespace {

constexpr unsigned char sans_file[] = {
#embed "DejaVuSans.ttf"
};
constexpr unsigned char serif_file[] = {
#embed "DejaVuSerif.ttf"
};
constexpr unsigned char serif_italic_file[] = {
#embed "DejaVuSerif-Italic.ttf"
};

}  // namespace

std::optional<std::string_view> carried_label_font() {
    return std::string_view(reinterpret_cast<const char*>(sans_file), sizeof sans_file);
}

// The atlas takes them from carried_atlas_font().
void register_carried_fonts() {}

const unsigned char* carried_atlas_font(bool italic) {
    return italic ? serif_italic_file : serif_file;
}

}  // namespace nebula
