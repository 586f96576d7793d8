#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/csv/csv_cells.h"
#include "document/csv/csv_columns.h"
#include "document/source_map.h"

namespace nebula {

/// A table as spreadsheets and scripts save it: with commas, semicolons or tabs, headers in any
/// case, units in or under them, and perhaps a title, comments and empty rows.
class CsvTable {
public:
    /// The header is the row that names most of the `known` columns. Throws InputError if there is
    /// none, or if a row does not fit it. `text` must outlive this.
    CsvTable(std::string source, std::string_view text, std::vector<CsvColumn> known);

    const CsvRow& header() const { return header_; }

    /// Each is as long as the header.
    const std::vector<CsvRow>& rows() const { return rows_; }
    void remove_row(std::size_t index);

    /// Where the known column of this name is.
    std::optional<std::size_t> column(std::string_view name) const;

    /// Throws InputError naming each one that is missing.
    std::vector<std::size_t> columns(const std::vector<std::string>& names) const;

    /// Whether its header is the known name, and nothing more.
    bool has_bare_name(std::size_t column) const { return headings_[column]->rank == 0; }

    /// Of a known column, as typed. Empty if the table gives none.
    const std::string& unit(std::size_t column) const { return headings_[column]->unit; }
    bool has_unknown_unit(std::size_t column) const;

    /// Throws InputError for an unknown unit.
    double unit_size(std::size_t column) const;

    /// A row may leave out its last cells, but then a longer one may have a cell too many. Throws
    /// InputError if that looks like a number split at its thousands, and else returns a warning.
    std::optional<std::string> check_row_lengths() const;

    char delimiter() const { return delimiter_; }
    Location locate(const CsvCell& cell) const { return lines_.locate(source_, cell.offset); }

private:
    using Headings = std::vector<std::optional<CsvHeading>>;

    Headings headings_of(const CsvRow& row) const;
    void find_header(std::string_view text);
    void refuse_repeated_names() const;
    void refuse_stray_quotes(const CsvCells& cells) const;
    bool holds_numbers(std::size_t column) const;
    bool is_comment(const CsvRow& row) const;
    bool take_units(const CsvRow& row);
    void keep_rows(std::vector<CsvRow> rows);

    std::string source_;
    LineIndex lines_;
    std::vector<CsvColumn> known_;
    char delimiter_ = ',';
    CsvRow header_;
    bool header_is_comment_ = false;
    Headings headings_;               ///< For each cell of the header. No two name the same column.
    std::vector<double> unit_sizes_;  ///< Likewise; NaN for an unknown unit.
    std::vector<CsvRow> rows_;
    std::vector<std::size_t> typed_lengths_;  ///< Of each row, before it was fitted to the header.
};

}  // namespace nebula
