#include "document/csv/csv_columns.h"

#include <algorithm>

#include "core/fields/typed_units.h"
#include "core/text.h"

namespace nebula {
namespace {

constexpr std::size_t longest_heading = 100;
constexpr std::size_t unknown_unit_rank = 1000;

bool is_lowercase(char c) {
    return c >= 'a' && c <= 'z';
}

bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

bool sets_words_apart(char c) {
    return std::string_view(" \t\r\n_-.,:/([{").find(c) != std::string_view::npos;
}

/// 1 for its own name, and more for each of the others.
std::optional<std::size_t> rank_of_name(const std::string& stem, const CsvColumn& column) {
    if (stem == column.name) return 1;
    const auto other = std::ranges::find(column.other_names, stem);
    if (other == column.other_names.end()) return std::nullopt;
    return 2 + static_cast<std::size_t>(other - column.other_names.begin());
}

}  // namespace

std::string_view unit_text(std::string_view cell) {
    cell = trim(cell);
    while (!cell.empty() && sets_words_apart(cell.front())) cell = trim(cell.substr(1));
    while (cell.ends_with(')') || cell.ends_with(']') || cell.ends_with('}')) cell.remove_suffix(1);
    if (cell.starts_with("in ") || cell.starts_with("in_")) cell.remove_prefix(3);
    return cell == "–" || cell == "—" ? "" : trim(cell);
}

std::optional<CsvHeading> read_heading(std::string_view cell,
                                       const std::vector<CsvColumn>& columns) {
    if (cell.size() > longest_heading) return std::nullopt;
    std::string text(cell);
    // A no-break space, and the brackets of East Asian keyboards.
    for (const auto& [typed, plain] : {std::pair<std::string_view, const char*>{"\u00A0", " "},
                                       {"（", "("},
                                       {"）", ")"},
                                       {"［", "["},
                                       {"］", "]"}}) {
        for (std::size_t at = 0; (at = text.find(typed, at)) != text.npos;)
            text.replace(at, typed.size(), plain);
    }
    const std::string lower = ascii_lowercase(text);
    std::optional<CsvHeading> heading;
    std::string stem;
    // The name is as many whole words as make one, so "x velocity" is not x.
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if (sets_words_apart(text[end - 1])) continue;
        stem += lower[end - 1];
        if (end < text.size() && !sets_words_apart(text[end]) &&
            !(is_lowercase(text[end - 1]) && is_capital(text[end])))
            continue;
        const std::string_view rest = trim(std::string_view(text).substr(end));
        const std::string unit(unit_text(rest));
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto rank = rank_of_name(stem, columns[i]);
            if (!rank) continue;
            if (unit.empty() || unit_size(unit, columns[i].dimension)) {
                heading = {i, lower == columns[i].name ? 0 : *rank, unit};
            } else if (rest.starts_with('(') || rest.starts_with('[')) {
                heading = {i, unknown_unit_rank + *rank, unit};
            }
        }
    }
    return heading;
}

}  // namespace nebula
