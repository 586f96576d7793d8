#pragma once

#include <string>

#include "export/plots/box_chart.h"
#include "flight/transfer.h"

namespace nebula {

BoxChart chart_porkchop(const Transfer& transfer, const std::string& title, Units units);

}  // namespace nebula
