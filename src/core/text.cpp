#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "core/fields/spelling.h"

#include "core/read_double.h"

namespace nebula {

std::string_view trim(std::string_view text) {
    for (std::size_t before = text.size() + 1; text.size() < before;) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\r", "\n", "\xC2\xA0"}) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string ascii_lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = read_double(text, value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string exact_digits(double value) {
    return fmt::format("{}", value);
}

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

double round_to_digits(double value, int digits) {
    return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F) {
            quoted += fmt::format("\\u{:04X}", byte);
            continue;
        }
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + '"';
}

std::string printable(const std::string& name) {
    const bool plain =
        std::ranges::none_of(name, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
    return plain ? name : quote(name);
}

std::string list_of(const std::vector<std::string>& items, std::string_view conjunction) {
    const std::size_t shown = std::min<std::size_t>(items.size(), 24);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
        text += items[i];
    }
    if (shown < items.size()) text += fmt::format(" {} {} more", conjunction, items.size() - shown);
    return text;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
    if (const std::string* meant = likely_meant(word, known))
        return fmt::format("did you mean {}?", quote(*meant));
    std::vector<std::string> shown = known;
    for (std::string& name : shown) name = printable(name);
    return known.empty() ? "there is none to choose from" : "choose " + list_of(shown);
}

}  // namespace nebula
