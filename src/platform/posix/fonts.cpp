#include "platform/fonts.h"

// Here the fonts are installed, so none is carried.
namespace nebula {

std::optional<std::string_view> carried_label_font() {
    return std::nullopt;
}

void register_carried_fonts() {}

}  // namespace nebula
