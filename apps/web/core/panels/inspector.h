#pragma once

#include "editing/inspect/inspection.h"
#include "web/core/command_set.h"
#include "web/core/panels/form.h"

namespace nebula::web {

/// The settings of what is selected, in tabs.
class Inspector {
public:
    Inspector(Workbench& bench, const CommandSet& commands)
        : bench_(bench), commands_(commands), form_(bench) {}

    /// Also while it is out of sight, since its tab says whether the mouse sculpts.
    void follow_session();

    Json heading(Sheet& sheet);
    Json page(Sheet& sheet);

private:
    Json buttons(Sheet& sheet);
    Json sculpting_tools(Sheet& sheet);
    Json chosen_feature(Sheet& sheet);

    Workbench& bench_;
    const CommandSet& commands_;
    Form form_;
    std::uint64_t generation_ = 0;
    Tab tab_ = Tab::physics;
    InspectorPage page_;
    std::size_t landmark_ = 0;
};

/// During play: how the selected body moves now. Otherwise null.
Json motion_card(Sheet& sheet, Workbench& bench);
/// For a selected ship: what its plan comes to, and the maneuver that is being planned.
Json planner_card(Sheet& sheet, Workbench& bench, const CommandSet& commands);

}  // namespace nebula::web
