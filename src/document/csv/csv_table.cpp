#include "document/csv/csv_table.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "document/csv/csv_numbers.h"

namespace nebula {
namespace {

/// The header is looked for in this many bytes.
constexpr std::size_t header_search_bytes = 65536;

bool is_blank(const CsvCell& cell) {
    return cell.text.empty();
}

/// Empty, or a line that someone drew with dashes.
bool says_nothing(const CsvRow& row) {
    return std::ranges::all_of(row, [](const CsvCell& cell) {
        return cell.text.find_first_not_of("-=") == cell.text.npos;
    });
}

std::string_view without_comment_mark(std::string_view text) {
    return trim(text.substr(std::min(text.find_first_not_of('#'), text.size())));
}

std::size_t filled_length(const CsvRow& row) {
    return static_cast<std::size_t>(std::find_if_not(row.rbegin(), row.rend(), is_blank).base() -
                                    row.begin());
}

/// As "29" and "780.5" are.
bool are_split_at_thousands(const CsvCell& left, const CsvCell& right) {
    constexpr const char* digits = "0123456789";
    const std::string first = left.text.substr(left.text.starts_with('-') ? 1 : 0);
    const bool leads = !first.empty() && first.size() <= 3 && first[0] != '0' &&
                       first.find_first_not_of(digits) == first.npos;
    const std::size_t whole = std::min(right.text.find_first_not_of(digits), right.text.size());
    return leads && whole == 3 && parse_number(right.text);
}

bool is_quantity(const std::string& text, Dimension dimension) {
    try {
        parse_quantity(text, dimension, Units::si);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

CsvTable::CsvTable(std::string source, std::string_view text, std::vector<CsvColumn> known)
    : source_(std::move(source)), lines_(text), known_(std::move(known)) {
    find_header(text);
    CsvCells cells = split_cells(text, delimiter_);
    refuse_stray_quotes(cells);
    if (header_.empty()) {
        std::vector<std::string> names;
        names.reserve(known_.size());
        for (const CsvColumn& column : known_) names.push_back(column.name);
        throw InputError(
            {source_, 1, 1},
            fmt::format("there is no header row; save the file as UTF-8 CSV, with a row "
                        "that names the columns {}",
                        list_of(names, "and")));
    }
    refuse_repeated_names();
    keep_rows(std::move(cells.rows));
    unit_sizes_.resize(header_.size(), 1);
    for (std::size_t i = 0; i < header_.size(); ++i) {
        if (holds_numbers(i) && !unit(i).empty()) {
            unit_sizes_[i] =
                nebula::unit_size(unit(i), known_[headings_[i]->column].dimension).value_or(NAN);
        }
    }
}

CsvTable::Headings CsvTable::headings_of(const CsvRow& row) const {
    Headings headings(row.size());
    std::vector<std::optional<std::size_t>> places(known_.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto heading =
            read_heading(i == 0 ? without_comment_mark(row[i].text) : row[i].text, known_);
        if (!heading) continue;
        auto& place = places[heading->column];
        if (place && headings[*place]->rank <= heading->rank) continue;
        if (place) headings[*place].reset();
        place = i;
        headings[i] = heading;
    }
    return headings;
}

void CsvTable::find_header(std::string_view text) {
    // A comment that lists the columns gives way to a header that does.
    std::pair<std::ptrdiff_t, bool> best{0, true};
    for (const char delimiter : {',', ';', '\t'}) {
        for (const CsvRow& row : split_cells(text.substr(0, header_search_bytes), delimiter).rows) {
            Headings headings = headings_of(row);
            const bool commented = row.front().text.starts_with('#') && row.front().text != "#";
            const std::pair score{
                std::ranges::count_if(headings,
                                      [](const auto& found) { return found.has_value(); }),
                !commented};
            if (score <= best) continue;
            best = score;
            delimiter_ = delimiter;
            header_ = row;
            header_is_comment_ = commented;
            headings_ = std::move(headings);
        }
    }
}

void CsvTable::refuse_repeated_names() const {
    for (std::size_t i = 0; i < header_.size(); ++i) {
        const std::string name = ascii_lowercase(header_[i].text);
        if (const auto first = column(name); first && *first != i) {
            throw InputError(locate(header_[i]),
                             fmt::format("the column {} appears twice; keep one", name));
        }
    }
}

/// A cell may hold several lines, but not lines that look like the table's own rows.
void CsvTable::refuse_stray_quotes(const CsvCells& cells) const {
    std::size_t numbers = 0;
    for (std::size_t i = 0; i < header_.size(); ++i) numbers += holds_numbers(i) ? 1 : 0;
    // A row may leave a radius and a time out.
    const auto enough = static_cast<std::ptrdiff_t>(std::max<std::size_t>(numbers, 5) - 2);
    const auto looks_like_a_row = [&](const CsvRow& line) {
        return std::ranges::count_if(line, is_csv_number, &CsvCell::text) >= enough;
    };
    for (const CsvRow& row : cells.rows) {
        for (const CsvCell& cell : row) {
            if (cell.text.find_first_of("\r\n") == cell.text.npos) continue;
            std::string swallowed = cell.text;
            std::erase(swallowed, '"');
            if (std::ranges::any_of(split_cells(swallowed, delimiter_).rows, looks_like_a_row)) {
                throw InputError(locate(cell),
                                 "this quote is not closed on its line, so it swallows the rows "
                                 "below; end the cell with another, or remove it");
            }
        }
    }
    if (cells.open_quote) {
        throw InputError(locate({"", *cells.open_quote}),
                         "this quote is never closed; end the cell with another, or remove it");
    }
}

bool CsvTable::holds_numbers(std::size_t column) const {
    return column < headings_.size() && headings_[column] &&
           known_[headings_[column]->column].dimension != Dimension::none;
}

/// "#1" may also be a name, so a row that reads as data is data, unless the header shows that this
/// file marks comments so.
bool CsvTable::is_comment(const CsvRow& row) const {
    if (!row.front().text.starts_with('#')) return false;
    if (header_is_comment_ || holds_numbers(0)) return true;
    for (std::size_t i = 1; i < row.size(); ++i) {
        if (holds_numbers(i) && 2 * row.size() > header_.size() &&
            (is_csv_number(row[i].text) ||
             is_quantity(row[i].text, known_[headings_[i]->column].dimension)))
            return false;
    }
    return true;
}

/// Returns whether this is a row of units: one with a unit, and with no number.
bool CsvTable::take_units(const CsvRow& row) {
    const auto unit_in = [&](std::size_t i) {
        return std::string(unit_text(i == 0 ? without_comment_mark(row[i].text) : row[i].text));
    };
    bool has_unit = false;
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (!holds_numbers(i)) continue;
        if (is_csv_number(row[i].text)) return false;
        const Dimension dimension = known_[headings_[i]->column].dimension;
        // "1e24 kg" could be a body's mass as well.
        has_unit = has_unit || (nebula::unit_size(unit_in(i), dimension) &&
                                !is_quantity(row[i].text, dimension));
    }
    for (std::size_t i = 0; has_unit && i < row.size(); ++i) {
        if (!holds_numbers(i) || unit_in(i).empty()) continue;
        const Dimension dimension = known_[headings_[i]->column].dimension;
        if (!unit(i).empty() &&
            nebula::unit_size(unit(i), dimension) != nebula::unit_size(unit_in(i), dimension)) {
            throw InputError(locate(row[i]),
                             fmt::format("this unit is {}, and the header's is {}; keep one",
                                         quote(unit_in(i)), quote(unit(i))));
        }
        headings_[i]->unit = unit_in(i);
    }
    return has_unit;
}

void CsvTable::keep_rows(std::vector<CsvRow> rows) {
    std::vector<Problem> problems;
    for (CsvRow& row : rows) {
        if (says_nothing(row) || row.front().offset <= header_.front().offset) continue;
        if ((rows_.empty() && take_units(row)) || is_comment(row)) continue;
        if (filled_length(row) > header_.size()) {
            problems.push_back(
                {locate(row[header_.size()]),
                 fmt::format("this row has {} cells and the header {}; put quotes around a "
                             "cell that holds '{}'",
                             filled_length(row), header_.size(), delimiter_)});
        }
        typed_lengths_.push_back(row.size());
        row.resize(header_.size(), {"", row.back().offset + row.back().text.size()});
        rows_.push_back(std::move(row));
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

void CsvTable::remove_row(std::size_t index) {
    rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(index));
    typed_lengths_.erase(typed_lengths_.begin() + static_cast<std::ptrdiff_t>(index));
}

std::optional<std::string> CsvTable::check_row_lengths() const {
    if (rows_.empty()) return std::nullopt;
    const auto shortest =
        static_cast<std::size_t>(std::ranges::min_element(typed_lengths_) - typed_lengths_.begin());
    std::optional<std::string> warning;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const CsvRow& row = rows_[i];
        if (typed_lengths_[i] == typed_lengths_[shortest] ||
            filled_length(row) <= filled_length(rows_[shortest]))
            continue;
        const auto lengths = [&] {
            return fmt::format("this row has {} cells and line {} has {}", typed_lengths_[i],
                               locate(rows_[shortest].front()).line, typed_lengths_[shortest]);
        };
        const auto split = std::ranges::adjacent_find(row, are_split_at_thousands);
        // A split would have pushed a number past where the short row ends.
        if (split != row.end() && delimiter_ == ',' &&
            is_csv_number(row[filled_length(rows_[shortest])].text)) {
            throw InputError(
                locate(*split),
                fmt::format("{}, so {},{} may be one number; write it without the comma, or give "
                            "every row the same number of cells",
                            lengths(), split[0].text, split[1].text));
        }
        if (warning) continue;
        warning = to_string(
            {locate(row.front()), lengths() + "; check that each cell is under its header"});
    }
    return warning;
}

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
    const auto found = std::ranges::find_if(headings_, [&](const auto& heading) {
        return heading && known_[heading->column].name == name;
    });
    if (found == headings_.end()) return std::nullopt;
    return found - headings_.begin();
}

std::vector<std::size_t> CsvTable::columns(const std::vector<std::string>& names) const {
    std::vector<std::size_t> found;
    std::vector<Problem> problems;
    for (const std::string& name : names) {
        if (const auto index = column(name)) {
            found.push_back(*index);
            continue;
        }
        const auto near = std::ranges::find_if(header_, [&](const CsvCell& cell) {
            return ascii_lowercase(cell.text).starts_with(name + '_');
        });
        problems.push_back(
            {locate(near == header_.end() ? header_.front() : *near),
             fmt::format("there is no column {}{}; add it, or rename one", quote(name),
                         near == header_.end()
                             ? ""
                             : ", and " + quote(near->text) + " does not end in a known unit")});
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return found;
}

bool CsvTable::has_unknown_unit(std::size_t column) const {
    return std::isnan(unit_sizes_[column]);
}

double CsvTable::unit_size(std::size_t column) const {
    if (!has_unknown_unit(column)) return unit_sizes_[column];
    const CsvColumn& known = known_[headings_[column]->column];
    throw InputError(locate(header_[column]),
                     fmt::format("{} is no unit for the column {}; choose one such as {}",
                                 quote(unit(column)), known.name, unit_names(known.dimension)));
}

}  // namespace nebula
