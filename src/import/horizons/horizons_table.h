#pragma once

#include <string>
#include <vector>

#include "core/errors.h"
#include "import/horizons/horizons_body.h"
#include "orbit/state.h"

namespace nebula {

struct HorizonsRow {
    double julian_day = 0;
    std::string date;  ///< "2023-Feb-25 00:00:00.0000", or empty.
    State state;       ///< In SI, of the target relative to the center, in the table's frame.
};

/// Where one body is, relative to another, at some times.
struct HorizonsTable {
    Location where;
    HorizonsBody target;
    HorizonsBody center;
    std::string frame;         ///< As the header has it; perhaps empty.
    std::string time_scale;    ///< TDB or UT.
    bool is_apparent = false;  ///< Where the target was when its light left it.
    std::vector<HorizonsRow> rows;
};

/// Every table in a file from JPL Horizons: vectors or elements, as text or CSV, alone or in the
/// JSON of its API. Throws InputError.
std::vector<HorizonsTable> read_horizons(const std::string& source, const std::string& text);

}  // namespace nebula
