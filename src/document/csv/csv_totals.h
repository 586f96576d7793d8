#pragma once

#include <string>
#include <vector>

#include "core/notes.h"
#include "document/csv/csv_numbers.h"

namespace nebula {

/// Removes the rows that a spreadsheet's owner adds to sum or average the others, with a notice for
/// each. A row must be labeled so and have the numbers; one that does only half stays, with a
/// warning. `columns` are those that every body has, the mass first.
void remove_totals(CsvTable& table, const CsvNumbers& numbers,
                   const std::vector<std::size_t>& columns, std::vector<Note>& notes);

}  // namespace nebula
