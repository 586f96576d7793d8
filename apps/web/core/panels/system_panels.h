#pragma once

#include "web/core/command_set.h"

/// The panels that keep nothing of their own.
namespace nebula::web {

Json outliner_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands);
Json orbits_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands);
Json events_panel(Sheet& sheet, Workbench& bench);
Json lesson_panel(Sheet& sheet, Workbench& bench, bool by_touch);
/// Play, the clock and the time scale.
Json clock_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands);
Json timeline_panel(Sheet& sheet, Workbench& bench);

}  // namespace nebula::web
