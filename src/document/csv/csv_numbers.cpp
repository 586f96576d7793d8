#include "document/csv/csv_numbers.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

/// The text as a number with this decimal mark. The other mark, a space or an apostrophe may group
/// thousands.
std::optional<double> read_with(std::string text, char decimal) {
    if (text.starts_with("\u2212")) text.replace(0, 3, "-");  // The typographic minus.
    // Fortran writes 1.5D+11. A d with nothing after it is a number of days.
    if (const std::size_t d = text.find_first_of("dD"); d != text.npos && d + 1 < text.size())
        text[d] = 'e';
    const char grouping = decimal == '.' ? ',' : '.';
    for (const std::string_view mark : {" ", "\u00A0", "\u2009", "\u202F", "'", "\u2019"}) {
        for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark, at))
            text.replace(at, mark.size(), 1, grouping);
    }
    if (text.find(grouping) != text.npos) {
        const std::size_t first = text.find_first_not_of("+-");
        const std::size_t end = std::min(text.find(decimal), text.size());
        if (text[first] < '1' || text[first] > '9' || text.rfind(grouping) > end)
            return std::nullopt;
        for (std::size_t at = first; at < end; ++at) {
            const bool digit = text[at] >= '0' && text[at] <= '9';
            if ((end - at) % 4 == 0 ? text[at] != grouping : !digit) return std::nullopt;
        }
        std::erase(text, grouping);
    }
    std::ranges::replace(text, decimal, '.');
    return parse_number(text);
}

}  // namespace

bool is_csv_number(const std::string& text) {
    return read_with(text, '.') || read_with(text, ',');
}

CsvNumbers::CsvNumbers(const CsvTable& table, const std::vector<std::size_t>& columns)
    : table_(table) {
    for (const CsvRow& row : table.rows()) {
        for (const std::size_t column : columns) {
            const bool as_point = read_with(row[column].text, '.').has_value();
            const bool as_comma = read_with(row[column].text, ',').has_value();
            has_points_ = has_points_ || (as_point && !as_comma);
            has_commas_ = has_commas_ || (as_comma && !as_point);
        }
    }
}

std::optional<double> CsvNumbers::read(const CsvCell& cell, std::vector<Problem>& problems) const {
    const auto as_point = read_with(cell.text, '.');
    const auto as_comma = read_with(cell.text, ',');
    if (!as_point || !as_comma) return as_point ? as_point : as_comma;
    if (cell.text.find_first_of(".,") == cell.text.npos) return as_point;
    if (has_points_ != has_commas_) return has_points_ ? as_point : as_comma;
    // With nothing to go by, each kind of file has its custom.
    const bool comma = cell.text.find(',') != cell.text.npos;
    if (!has_points_ && comma == (table_.delimiter() == ';')) return comma ? as_comma : as_point;
    problems.push_back(
        {table_.locate(cell),
         fmt::format("{} could mean {} or {}; use one decimal mark throughout, and no "
                     "thousands separator",
                     cell.text, *as_point, *as_comma)});
    return NAN;
}

std::optional<double> CsvNumbers::read(const CsvRow& row, std::size_t column,
                                       std::vector<Problem>& problems) const {
    const auto number = read(row[column], problems);
    if (!number || table_.unit(column).empty()) return number;
    return *number * table_.unit_size(column);
}

}  // namespace nebula
