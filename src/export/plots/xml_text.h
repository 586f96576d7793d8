#pragma once

#include <string>
#include <string_view>

namespace nebula {

/// Safe between tags. XML cannot hold some characters at all, even escaped: control characters
/// become spaces, and U+FFFE, U+FFFF and bytes that are not UTF-8 become U+FFFD.
std::string xml_text(std::string_view text);

}  // namespace nebula
