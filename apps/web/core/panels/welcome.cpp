#include "web/core/panels/welcome.h"

#include "workbench/files/projects.h"

namespace nebula::web {

void Welcome::open(bool offers_what_is_open) {
    page_ = Page::choices;
    generation_ = bench_.generation();
    offers_what_is_open_ = offers_what_is_open;
}

Json Welcome::command_list(Sheet& sheet, const std::string& title,
                           const std::vector<Command>& entries) {
    Nodes buttons;
    for (const Command& entry : entries)
        buttons.push_back(sheet.button(entry.text, entry.text, entry.run, entry.icon));
    return box("column",
               {box("row", {sheet.tool("back", "Back", "undo", [this] { page_ = Page::choices; }),
                            text(title, "title")}),
                box("column tight entries", buttons)});
}

Json Welcome::describe(Sheet& sheet) {
    if (!is_open()) return nullptr;
    if (page_ == Page::lessons)
        return command_list(sheet, "Take a lesson", commands_["lessons"].entries());
    if (page_ == Page::systems) {
        std::vector<Command> entries = commands_["examples"].entries();
        entries.resize(2);
        for (Command& entry : entries) entry.icon = "orbit";
        for (const char* name : {"generate_system", "new_system", "new_real_system"})
            entries.push_back(commands_[name]);
        return command_list(sheet, "Build a system", entries);
    }
    const auto choice = [&](const char* label, const char* icon, const char* detail,
                            const std::function<void()>& run) {
        return with(with(sheet.button(label, label, run, icon), "detail", detail), "look",
                    "choice");
    };
    return box("column",
               {choice("Make a planet", "ringed", "Shape it, and then walk on it.",
                       [this] { offers_what_is_open_ ? close() : start_planet(bench_, look); }),
                choice("Build a system", "orbit", "Set worlds in orbit, and press Play.",
                       [this] { page_ = Page::systems; }),
                choice("Take a lesson", "lesson", "From Kepler's laws to a Moon shot.",
                       [this] { page_ = Page::lessons; }),
                box("row", {commands_.button(sheet, "open", "Open files"),
                            offers_what_is_open_ ? Json()
                                                 : sheet.button("return", "Back to the editor",
                                                                [this] { close(); })})});
}

}  // namespace nebula::web
