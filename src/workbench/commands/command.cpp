#include "workbench/commands/command.h"

#include "workbench/commands/command_groups.h"

namespace nebula {

std::string Command::title() const {
    constexpr std::string_view dots = "…";
    return text.ends_with(dots) ? text.substr(0, text.size() - dots.size()) : text;
}

std::vector<Command> shared_commands(Workbench& bench, LivePicture& picture) {
    std::vector<Command> all;
    for (const std::vector<Command>& group :
         {play_commands(bench), camera_commands(bench), held_commands(), measure_commands(bench),
          target_commands(bench), view_commands(bench, picture), edit_commands(bench),
          body_commands(bench), file_commands(bench)})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

std::vector<Menu> shared_menus() {
    Names measures = aid_names();
    measures.insert(measures.end(), {"", "ruler", "throw", "", "viewpoints", "save_viewpoint"});
    return {{"Edit", {"undo", "redo", "", "deselect", "", "automatic", "regenerate"}},
            {"Body",
             {"new_body", "new_belt", "new_swarm", "duplicate", "rename", "delete", "", "reroll",
              "circular", "stability", "safe_orbits"}},
            {"Play", {"play", "step", "stop", "keep", "", "slower", "faster"}},
            {"Target",
             {"plan", "at_apoapsis", "at_periapsis", "at_point", "execute", "warp", "",
              "circularize", "set_apoapsis", "set_periapsis", "change_plane", "hohmann",
              "bi_elliptic", "targets", "", "planner_settings"}},
            {"Measure", measures},
            {"View",
             {"overview", "top", "follow", "fly", "walk", "center_dot", "", "orbits", "labels",
              "habitable_zone", "enlarged", "wireframe", "flat", "frame_rate", "", "quality"}}};
}

}  // namespace nebula
