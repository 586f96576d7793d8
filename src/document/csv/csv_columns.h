#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/fields/units.h"

namespace nebula {

/// A column that a reader looks for.
struct CsvColumn {
    std::string name;                       ///< In lowercase.
    Dimension dimension = Dimension::none;  ///< None for text.
    std::vector<std::string> other_names;   ///< Lowercase letters and digits, the likeliest first.
};

/// How a header cell names a column.
struct CsvHeading {
    std::size_t column = 0;  ///< Among those looked for.
    std::size_t rank = 0;    ///< Of two cells for one column the lower wins; 0 is the bare name.
    std::string unit;        ///< As typed; perhaps empty, or in brackets and unknown.
};

/// Reads "x", "X (km)", "x [AU]", "x_km", "x in km" or "Position X / km".
std::optional<CsvHeading> read_heading(std::string_view cell,
                                       const std::vector<CsvColumn>& columns);

/// What a cell says of a unit, without brackets. Empty for a dash.
std::string_view unit_text(std::string_view cell);

}  // namespace nebula
