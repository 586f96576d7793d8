#include "document/csv/csv_cells.h"

#include <csv.h>

#include "core/text.h"

namespace nebula {
namespace {

struct Split {
    std::vector<CsvRow> rows{CsvRow{}};
    std::size_t cell_start = 0;
    std::size_t at = 0;
};

bool needs_apostrophe(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos;
}

}  // namespace

CsvCells split_cells(std::string_view text, char delimiter) {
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
    const bool is_open = csv_fini(&parser, end_cell, end_row, &split) != 0;
    csv_free(&parser);
    if (split.rows.back().empty()) split.rows.pop_back();
    return {std::move(split.rows), is_open ? std::optional(split.cell_start) : std::nullopt};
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
