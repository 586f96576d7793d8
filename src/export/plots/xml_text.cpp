#include "export/plots/xml_text.h"

#include <array>
#include <bit>

#include "core/text.h"

namespace nebula {
namespace {

/// The bytes of the text's first character, or 0 if XML forbids it.
std::size_t allowed_character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) return 1;
    if (size == 1 || size > 4 || size > text.size()) return 0;
    unsigned code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if (starts_character(byte)) return 0;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool shortest = code >= std::array{0x80U, 0x800U, 0x10000U}.at(size - 2);
    const bool allowed = code < 0xD800 || (code >= 0xE000 && code <= 0xFFFD) ||
                         (code >= 0x10000 && code <= 0x10FFFF);
    return shortest && allowed ? size : 0;
}

}  // namespace

std::string xml_text(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::size_t size = allowed_character_size(text);
        escaped += size == 0                                    ? "\xEF\xBF\xBD"
                   : static_cast<unsigned char>(text[0]) < 0x20 ? " "
                   : text[0] == '&'                             ? "&amp;"
                   : text[0] == '<'                             ? "&lt;"
                   : text[0] == '>'                             ? "&gt;"
                                                                : text.substr(0, size);
        text.remove_prefix(size == 0 ? 1 : size);
    }
    return escaped;
}

}  // namespace nebula
