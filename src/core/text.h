#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without the spaces, no-break ones included, tabs and line ends around it.
std::string_view trim(std::string_view text);

std::string ascii_lowercase(std::string_view text);

/// False for the later bytes of a UTF-8 sequence.
inline bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// The whole text as a decimal number, in any locale. "nan" and "inf" are numbers here.
std::optional<double> parse_number(std::string_view text);

/// The shortest digits that read back as the same double.
std::string exact_digits(double value);

/// The number as a person would write it, to so many significant digits.
double round_to_digits(double value, int digits);

/// The least of 1, 2 or 5 times a power of ten that is at least this, for the marks on a scale.
double round_step(double least);

/// In double quotes with backslash escapes: safe in a message, and a valid TOML string.
std::string quote(std::string_view text);

/// A name for the terminal: as it is, or quoted if it holds control characters.
std::string printable(const std::string& name);

/// "a, b or c", cut short when long.
std::string list_of(const std::vector<std::string>& items, std::string_view conjunction = "or");

/// The end of a message about an unknown word: the nearest known one, or else all of them.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace nebula
