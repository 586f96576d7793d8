#pragma once

#include "export/plots/box_chart.h"
#include "simulation/analysis/safe_orbits.h"

/// The files of a map of safe orbits.
namespace nebula {

/// CSV, with a row for each cell.
std::string safety_table(const SafetyWish& wish, std::span<const SafetyCell> cells);

/// Of a text that safety_table() wrote; nothing if it is damaged.
std::optional<std::vector<SafetyCell>> read_safety_table(std::string_view text);

/// Of all cells, with the orbits that are there already.
BoxChart chart_safety(const System& system, const SafetyWish& wish,
                      std::span<const SafetyCell> cells);

/// A sentence on where a round orbit is safe.
std::string describe_safety(const System& system, const SafetyWish& wish,
                            std::span<const SafetyCell> cells);

}  // namespace nebula
