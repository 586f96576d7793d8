#pragma once

#include <optional>
#include <vector>

#include "document/csv/csv_table.h"

namespace nebula {

/// With either decimal mark.
bool is_csv_number(const std::string& text);

/// Reads a table's numbers with decimal points or decimal commas. "1,234" alone could be either,
/// so the table's other numbers decide.
class CsvNumbers {
public:
    CsvNumbers(const CsvTable& table, const std::vector<std::size_t>& columns);

    /// In base units. Nothing if the cell is no number. An ambiguous one adds a problem and reads
    /// as NaN.
    std::optional<double> read(const CsvRow& row, std::size_t column,
                               std::vector<Problem>& problems) const;

private:
    std::optional<double> read(const CsvCell& cell, std::vector<Problem>& problems) const;

    const CsvTable& table_;
    bool has_points_ = false;
    bool has_commas_ = false;
};

}  // namespace nebula
