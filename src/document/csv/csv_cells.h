#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

struct CsvCell {
    std::string text;
    std::size_t offset = 0;  ///< In the file.
};

using CsvRow = std::vector<CsvCell>;

struct CsvCells {
    std::vector<CsvRow> rows;               ///< None is empty, and they may differ in length.
    std::optional<std::size_t> open_quote;  ///< Where the cell starts whose quote is never closed.
};

/// Each cell is trimmed.
CsvCells split_cells(std::string_view text, char delimiter);

/// A text as one cell. One that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text_cell(std::string_view text);

/// Takes that apostrophe off again.
std::string_view csv_text_of(const CsvCell& cell);

}  // namespace nebula
