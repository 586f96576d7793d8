#include "scene/csv_table.h"

#include <algorithm>

#include <csv.h>
#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

/// The header is looked for in this many bytes.
constexpr std::size_t header_search_bytes = 65536;

struct Split {
    std::vector<CsvRow> rows{CsvRow{}};
    std::size_t cell_start = 0;
    std::size_t at = 0;
    bool open_quote = false;
};

Split split_cells(std::string_view text, char delimiter) {
    const auto end_cell = [](void* bytes, std::size_t size, void* data) {
        Split& split = *static_cast<Split*>(data);
        const std::string_view cell(static_cast<const char*>(bytes), size);
        split.rows.back().push_back({std::string(trim(cell)), split.cell_start});
        split.cell_start = split.at + 1;
    };
    const auto end_row = [](int /*terminator*/, void* data) {
        Split& split = *static_cast<Split*>(data);
        if (!split.rows.back().empty()) split.rows.emplace_back();
        split.cell_start = split.at + 1;
    };
    Split split;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    split.cell_start = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    // A byte at a time, since the parser does not say where a cell was.
    for (split.at = split.cell_start; split.at < text.size(); ++split.at) {
        csv_parse(&parser, &text[split.at], 1, end_cell, end_row, &split);
    }
    // Lenient about stray quotes, but not about one that is never closed.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    split.open_quote = csv_fini(&parser, end_cell, end_row, &split) != 0;
    csv_free(&parser);
    return split;
}

bool is_blank(const CsvCell& cell) {
    return cell.text.empty();
}

bool needs_apostrophe(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos;
}

}  // namespace

CsvTable::CsvTable(std::string source, std::string_view text, const std::vector<std::string>& known)
    : source_(std::move(source)), lines_(text) {
    const auto is_known = [&](const CsvCell& cell) {
        return std::ranges::count(known, ascii_lowercase(cell.text)) > 0;
    };
    std::ptrdiff_t best = 0;
    for (const char delimiter : {',', ';', '\t'}) {
        for (const CsvRow& row : split_cells(text.substr(0, header_search_bytes), delimiter).rows) {
            const std::ptrdiff_t count = std::ranges::count_if(row, is_known);
            if (count <= best) continue;
            best = count;
            delimiter_ = delimiter;
            header_ = row;
        }
    }
    if (best == 0) {
        throw InputError(
            {source_, 1, 1},
            fmt::format("there is no header row; save the file as UTF-8 CSV, with a row "
                        "that names the columns {}",
                        list_of(known, "and")));
    }
    for (CsvCell& cell : header_) {
        cell.text = ascii_lowercase(cell.text);
        if (is_known(cell) && &header_[*column(cell.text)] != &cell) {
            throw InputError(locate(cell),
                             fmt::format("the column {} appears twice; keep one", cell.text));
        }
    }
    Split split = split_cells(text, delimiter_);
    if (split.open_quote) {
        throw InputError(locate({"", split.cell_start}),
                         "this quote is never closed; end the cell with another");
    }
    keep_rows(std::move(split.rows));
}

void CsvTable::keep_rows(std::vector<CsvRow> rows) {
    std::vector<Problem> problems;
    for (CsvRow& row : rows) {
        if (std::ranges::all_of(row, is_blank) || row.front().offset <= header_.front().offset)
            continue;
        while (is_blank(row.back()) && row.size() > header_.size()) row.pop_back();
        if (row.size() > header_.size()) {
            problems.push_back(
                {locate(row[header_.size()]),
                 fmt::format("this row has {} cells and the header {}; put quotes around a "
                             "cell that holds '{}'",
                             row.size(), header_.size(), delimiter_)});
        }
        row.resize(header_.size(), {"", row.back().offset + row.back().text.size()});
        rows_.push_back(std::move(row));
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
    const auto found = std::ranges::find(header_, name, &CsvCell::text);
    if (found == header_.end()) return std::nullopt;
    return found - header_.begin();
}

std::vector<std::size_t> CsvTable::columns(const std::vector<std::string>& names) const {
    std::vector<std::size_t> found;
    std::vector<Problem> problems;
    for (const std::string& name : names) {
        if (const auto index = column(name)) {
            found.push_back(*index);
            continue;
        }
        const auto with_unit = [&](const CsvCell& cell) {
            return trim(std::string_view(cell.text).substr(0, cell.text.find_first_of("(["))) ==
                   name;
        };
        const auto near = std::ranges::find_if(header_, with_unit);
        problems.push_back(
            near == header_.end()
                ? Problem{locate(header_.front()),
                          fmt::format("there is no column {}; add it, or rename one", quote(name))}
                : Problem{
                      locate(*near),
                      fmt::format(
                          "the column {} has a unit; name it {}, with its numbers in base units",
                          quote(near->text), quote(name))});
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return found;
}

std::string csv_text_cell(std::string_view text) {
    std::string cell = (needs_apostrophe(text) ? "'" : "") + std::string(text);
    if (cell.find_first_of(",;\t\"\r\n") == cell.npos) return cell;
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

std::string_view csv_text_of(const CsvCell& cell) {
    const std::string_view text = cell.text;
    return text.starts_with('\'') && needs_apostrophe(text) ? text.substr(1) : text;
}

}  // namespace nebula
