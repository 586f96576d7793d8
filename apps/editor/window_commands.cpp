// The commands that only the desktop has, beside the workbench's.

#include "editor/dialogs/manual_window.h"
#include "editor/main_window.h"
#include "editor/widgets/icons.h"

namespace nebula::editor {

const Names& MainWindow::file_menu_names() {
    static const Names names{"new_system",
                             "new_real_system",
                             "generate_system",
                             "new_planet",
                             "open",
                             "recent",
                             "examples",
                             "lessons",
                             "",
                             "save",
                             "save_as",
                             "",
                             "import",
                             "export",
                             "region",
                             "maps",
                             "atlas",
                             "screenshot",
                             "",
                             "quit"};
    return names;
}

std::vector<Command> MainWindow::own_commands() {
    const auto recent_files = [this] {
        std::vector<Command> files;
        for (const QString& path : files_.recent())
            files.push_back({.text = path.toStdString(),
                             .run = [this, path] { files_.open(path.toStdString()); }});
        if (files.empty())
            files.push_back({.text = "None yet", .is_enabled = [] { return false; }});
        return files;
    };
    const auto show_page = [this](const char* page) {
        return [this, page] { context_.attempt([&] { ManualWindow::open(*this, page); }); };
    };
    Hud& hud = viewport_->hud();
    return {
        {"open", "Open…", "open", "Ctrl+O", [this] { files_.open(); }},
        {.name = "recent", .text = "Open recent", .entries = recent_files},
        {"save", "Save", "save", "Ctrl+S", [this] { files_.save(); }},
        {"save_as", "Save as…", "", "Ctrl+Shift+S", [this] { files_.save_as(); }},
        {"import", "Import…", "", "Ctrl+I", [this] { files_.import_files(); }},
        {.name = "frame_rate",
         .text = "Frame rate",
         .key = "F3",
         .run = [&hud] { hud.show_frame_rate(!hud.shows_frame_rate()); },
         .is_on = [&hud] { return hud.shows_frame_rate(); }},
        {"cancel", "Cancel, or ask to quit", "", "Esc", [this] { escape(); }},
        {"keys", "Keys and mouse…", "", "F1", [this] { commands_.show_help(); }},
        {"tutorial", "Tutorial", "", "", show_page("docs/tutorial.md")},
        {"manual", "Manual", "", "", show_page("README.md#manual")},
        {"quit", "Quit", "", "Ctrl+Q", [this] { close(); }},
    };
}

void MainWindow::add_all_commands() {
    for (const std::vector<Command>& group :
         {shared_commands(context_, viewport_->live_picture()), own_commands()}) {
        for (Command command : group) {
            const bool uses_files = std::ranges::count(file_menu_names(), command.name) > 0;
            if (command.run)
                command.run = [this, uses_files, run = command.run] {
                    if (uses_files) viewport_->setFocus();  // What is being typed counts.
                    run();
                    refresh_commands();
                };
            commands_.add(command);
        }
    }
    commands_["cancel"]->setProperty("during_drags", true);
    // Among things to type in, Tab goes on to the next.
    QAction* deselect = commands_["deselect"];
    deselect->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    removeAction(deselect);
    viewport_->addAction(deselect);
}

void MainWindow::escape() {
    if (viewport_->cancel() || context_.session().cancel_gesture()) return;
    if (qobject_cast<QLineEdit*>(focusWidget()) != nullptr) return viewport_->setFocus();
    // The clock waits while any question is open, and then goes on by itself.
    if (ask(this, "Quit Nebula Forge?",
            context_.session().player().is_running() ? "The system waits for your answer." : "",
            {"Quit", "Stay"}) == 0)
        close();
}

void MainWindow::refresh_commands() {
    commands_.refresh(context_.session());
    commands_["play"]->setIcon(
        icon(context_.session().player().is_running() ? "pause" : "play", 0x6ee7a0));
}

}  // namespace nebula::editor
