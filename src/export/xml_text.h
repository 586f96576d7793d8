#pragma once

#include <string>
#include <string_view>

namespace nebula {

/// Safe between tags.
inline std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const bool control = static_cast<unsigned char>(c) < 0x20;  // XML cannot hold these at all.
        escaped += c == '&'   ? "&amp;"
                   : c == '<' ? "&lt;"
                   : c == '>' ? "&gt;"
                              : std::string(1, control ? ' ' : c);
    }
    return escaped;
}

}  // namespace nebula
