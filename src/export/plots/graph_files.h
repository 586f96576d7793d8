#pragma once

#include "study/chart.h"

namespace nebula {

/// On white, with a chart for each measure, or one for neighbors that share a unit. The options'
/// size is each one's.
std::string graph_svg(const Graph& graph, const ChartOptions& options);

/// A row for each time and body, with a column for each measure.
std::string graph_csv(const Graph& graph);

/// As a cell of a table: empty if it has no value.
std::string measure_cell(double value);

}  // namespace nebula
