#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/source_map.h"

namespace nebula {

struct CsvCell {
    std::string text;
    std::size_t offset = 0;  ///< In the file.
};

using CsvRow = std::vector<CsvCell>;

/// A table as spreadsheets save it: with commas, semicolons or tabs, headers in any case, perhaps
/// a title above them, and empty rows.
class CsvTable {
public:
    /// The header is the row that names most of the `known` columns, which are in lowercase.
    /// Throws InputError if there is none, or if a row does not fit it. `text` must outlive this.
    CsvTable(std::string source, std::string_view text, const std::vector<std::string>& known);

    const CsvRow& header() const { return header_; }

    /// Each is as long as the header.
    const std::vector<CsvRow>& rows() const { return rows_; }

    std::optional<std::size_t> column(std::string_view name) const;

    /// Throws InputError naming each one that is missing.
    std::vector<std::size_t> columns(const std::vector<std::string>& names) const;

    char delimiter() const { return delimiter_; }
    Location locate(const CsvCell& cell) const { return lines_.locate(source_, cell.offset); }

private:
    void keep_rows(std::vector<CsvRow> rows);

    std::string source_;
    LineIndex lines_;
    char delimiter_ = ',';
    CsvRow header_;
    std::vector<CsvRow> rows_;
};

/// A text as one cell. One that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text_cell(std::string_view text);

/// Takes that apostrophe off again.
std::string_view csv_text_of(const CsvCell& cell);

}  // namespace nebula
