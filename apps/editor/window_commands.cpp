// What the window's commands do, and when they can.

#include "editing/edits/look_edits.h"
#include "editing/edits/setting_edits.h"
#include "editor/dialogs/manual_window.h"
#include "editor/dialogs/new_body_dialog.h"
#include "editor/main_window.h"
#include "editor/measure_menu.h"
#include "editor/panels/orbits_panel.h"
#include "editor/panels/outliner.h"
#include "editor/panels/time_bar.h"
#include "editor/target_menu.h"
#include "editor/widgets/icons.h"

namespace nebula::editor {

void MainWindow::add_file_commands() {
    const auto add = [&](const char* name, const char* text, const char* icon_name, const char* key,
                         const std::function<void(FileActions&)>& run) {
        commands_.add(name, text, icon_name, key, [this, run] {
            viewport_->setFocus();  // What is being typed counts.
            run(files_);
        });
    };
    add("new_system", "New game-sized system", "overview", "Ctrl+N",
        [](FileActions& files) { files.new_system(Units::game); });
    add("new_real_system", "New real-sized system", "star", "Ctrl+Alt+N",
        [](FileActions& files) { files.new_system(Units::si); });
    add("generate_system", "Generate a system…", "dice", "", &FileActions::generate_system);
    add("new_planet", "New planet", "planet", "Ctrl+Shift+N", &FileActions::new_planet);
    add("open", "Open…", "open", "Ctrl+O", [](FileActions& files) { files.open(); });
    add("save", "Save", "save", "Ctrl+S", &FileActions::save);
    add("save_as", "Save as…", "", "Ctrl+Shift+S", &FileActions::save_as);
    add("import", "Import…", "", "Ctrl+I", &FileActions::import_files);
    add("export", "Export a model…", "", "Ctrl+E", &FileActions::export_model);
    add("maps", "Export maps…", "", "", &FileActions::export_maps);
    add("region", "Export a region…", "", "", &FileActions::export_region);
    add("atlas", "Export an atlas…", "", "", &FileActions::export_atlas);
    add("screenshot", "Screenshot…", "camera", "F12", &FileActions::screenshot);
    commands_.add("keys", "Keys and mouse…", "", "F1", [this] { commands_.show_help(); });
    for (const auto& [name, text, page] : {std::tuple{"tutorial", "Tutorial", "docs/tutorial.md"},
                                           {"manual", "Manual", "README.md#manual"}})
        commands_.add(name, text, "", "", [this, page = page] {
            context_.attempt([&] { ManualWindow::open(*this, page); });
        });
    commands_.add("quit", "Quit", "", "Ctrl+Q", [this] { close(); });
}

void MainWindow::on_selected_body(const std::function<void(std::size_t)>& work) {
    if (const auto body = context_.session().selection().body())
        context_.attempt([&] { work(*body); });
}

void MainWindow::delete_selection() {
    const Selection selection = context_.session().selection();
    if (selection.kind == Selection::Kind::belt)
        context_.change("Delete belt", [&](Revision& revision) {
            remove_section(revision, Address{revision.root()} / "belt" / selection.index);
        });
    on_selected_body([&](std::size_t body) {
        const std::string name = context_.now().system().bodies[body].name;
        QStringList files;
        // An example's files are not ours to throw away.
        for (const FilePath& path : unshared_files(context_.now(), body)) {
            if (context_.session().project().has_home() && std::filesystem::exists(path))
                files.append(qt(path.filename().string()));
        }
        const int answer =
            files.isEmpty()
                ? 1
                : ask(this, "Delete " + qt(name) + '?',
                      "Nothing else here uses " + files.join(", ") +
                          ". It can go to the trash when you save.",
                      {"Delete, and keep the files", "Delete, and trash the files", "Cancel"});
        if (answer != 2)
            context_.session().change("Delete " + name, [&](Revision& revision) {
                delete_body(revision, body, answer == 1);
            });
    });
}

void MainWindow::add_edit_commands() {
    commands_.add("undo", "Undo", "undo", "Ctrl+Z",
                  [this] { context_.attempt([&] { context_.session().undo(); }); });
    commands_.add("redo", "Redo", "redo", "Ctrl+Shift+Z",
                  [this] { context_.attempt([&] { context_.session().redo(); }); });
    // Among things to type in, Tab goes on to the next.
    QAction* deselect =
        commands_.add("deselect", "Deselect", "", "Tab", [this] { context_.session().select({}); });
    deselect->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    removeAction(deselect);
    viewport_->addAction(deselect);
    commands_.add("new_body", "New body…", "add", "N",
                  [this] { NewBodyDialog(context_, this).exec(); });
    commands_.add("new_belt", "New belt", "belt", "", [this] {
        if (context_.change("New belt", [](Revision& revision) {
                add_section(revision, Address{revision.root()} / "belt");
            }))
            context_.session().select(
                {Selection::Kind::belt, context_.now().system().belts.size() - 1});
    });
    commands_.add("duplicate", "Duplicate", "copy", "Ctrl+D", [this] {
        on_selected_body([&](std::size_t body) {
            context_.session().change("Duplicate",
                                      [&](Revision& revision) { duplicate_body(revision, body); });
            context_.session().select(
                Selection::of_body(context_.now().system().bodies.size() - 1));
        });
    });
    commands_.add("rename", "Rename", "", "F2", [this] { outliner_->begin_renaming(); });
    commands_.add("delete", "Delete", "remove", "Del", [this] {
        // While features are worked on, the key must never take the whole planet.
        Sculptor& sculptor = context_.session().sculptor();
        sculptor.is_active() ? void(context_.attempt([&] { sculptor.remove_chosen(); }))
                             : delete_selection();
    });
    commands_.add("reroll", "Reroll the seed", "dice", "R", [this] {
        on_selected_body([&](std::size_t body) {
            context_.session().change("Reroll", [&](Revision& revision) {
                reroll(revision, body, EditorContext::fresh_seed());
            });
        });
    });
    commands_.add("circular", "Make circular", "circle", "Ctrl+R", [this] {
        on_selected_body([&](std::size_t body) {
            context_.session().change_motion("Make circular", body, make_circular);
        });
    });
    commands_.add("stability", "Check stability…", "check", "",
                  [this] { orbits_->check_stability(); });
    commands_.add_switch(
        "automatic", "Update planets automatically (takes processor time)", "", "",
        [this](bool on) {
            context_.session().looks().set_automatic(on);
            context_.notify(
                {on ? "A planet is made anew at each move of a slider. That keeps the "
                      "processor busy, and can make dragging slow."
                    : "Planets now wait for Regenerate, which spares the processor while "
                      "you drag."});
        });
    commands_.add("regenerate", "Regenerate", "refresh", "F5",
                  [this] { context_.session().looks().regenerate(); });
}

void MainWindow::stop() {
    context_.session().player().stop();
    if (context_.session().player().played() != nullptr)
        context_.notify({"Back at the start.", false, "Keep the played state",
                         [this] { context_.session().keep_played(); },
                         [this] { return context_.session().player().played() != nullptr; }});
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

void MainWindow::add_play_commands() {
    commands_.add("play", "Play or pause", "play", "Ctrl+P", [this] {
        context_.attempt([&] {
            context_.session().player().is_running() ? context_.session().player().pause()
                                                     : context_.session().player().play();
        });
    });
    commands_.add("step", "One step", "step", "F10",
                  [this] { context_.attempt([&] { context_.session().player().step(); }); });
    commands_.add("stop", "Stop, and go back to the start", "stop", "Ctrl+Shift+P",
                  [this] { stop(); });
    commands_.add("keep", "Keep the played state", "", "", [this] {
        context_.attempt([&] {
            context_.session().player().stop();
            context_.session().keep_played();
        });
    });
    commands_.add("slower", "Slower", "", ",", [this] { time_bar_->hasten(0.5); });
    commands_.add("faster", "Faster", "", ".", [this] { time_bar_->hasten(2); });
    commands_.add("cancel", "Cancel, or ask to quit", "", "Esc", [this] { escape(); })
        ->setProperty("during_drags", true);
    commands_.add_switch("fly", "Free flight, or the overview", "ship", "F",
                         [this](bool /*on*/) { context_.session().view().toggle_flight(); });
    commands_.add_switch(
        "walk", "Land here and walk, or take off", "walk", "J", [this](bool /*on*/) {
            SessionView& view = context_.session().view();
            context_.attempt(
                [&] { view.navigator().walker() ? view.take_off() : viewport_->land(); });
            commands_["walk"]->setChecked(view.navigator().walker().has_value());
        });
}

void MainWindow::add_view_commands() {
    commands_.add("overview", "Overview", "overview", "H",
                  [this] { context_.session().view().overview(); });
    commands_.add("top", "Overview from the top", "circle", "Shift+H",
                  [this] { context_.session().view().overview(false, Navigator::From::top); });
    commands_.add("follow", "Go to the selected body", "focus", "G", [this] {
        on_selected_body([&](std::size_t body) { context_.session().view().follow(body); });
    });
    commands_.add_switch("orbits", "Predicted orbits", "orbit", "O", [this](bool on) {
        ForecastSettings settings = context_.session().player().forecast().settings();
        settings.on = on;
        context_.session().player().forecast().set_settings(settings);
    });
    const auto add_option = [&](const char* name, const char* text, const char* icon_name,
                                const char* key, bool ViewOptions::* option) {
        commands_
            .add_switch(name, text, icon_name, key,
                        [this, option](bool on) {
                            ViewOptions options = context_.session().view().options();
                            options.*option = on;
                            context_.session().view().set_options(options);
                        })
            ->setChecked(context_.session().view().options().*option);
    };
    add_option("labels", "Names", "", "L", &ViewOptions::labels);
    add_option("habitable_zone", "Habitable zone", "", "", &ViewOptions::habitable_zone);
    add_option("enlarged", "Enlarge small bodies in the overview", "", "", &ViewOptions::enlarged);
    add_option("wireframe", "Wireframe", "wire", "Z", &ViewOptions::wireframe);
    add_option("flat", "Low-poly shading", "", "", &ViewOptions::flat);
    add_option("center_dot", "Pick by the center dot", "", "V", &ViewOptions::center_dot);
    commands_.add_switch("frame_rate", "Frame rate", "", "F3",
                         [this](bool on) { viewport_->hud().show_frame_rate(on); });
}

void MainWindow::refresh_commands() {
    const Session& session = context_.session();
    const bool system = context_.now().is_system();
    const auto body = session.selection().body();
    const bool alive = body && session.player().live_number(*body);
    for (const auto& [name, enabled] :
         {std::pair{"undo", !session.undo_label().empty()},
          {"redo", !session.redo_label().empty()},
          {"deselect", system},
          {"new_body", system},
          {"new_belt", system},
          {"stability", system},
          {"orbits", system},
          {"top", system},
          {"duplicate", system && body},
          {"rename", system && body},
          {"circular", system && alive},
          {"follow", alive},
          {"reroll", body && context_.now().planet_file(*body)},
          {"delete", session.sculptor().is_active()
                         ? session.sculptor().chosen().has_value()
                         : system && (body || session.selection().kind == Selection::Kind::belt)},
          {"regenerate", session.looks().is_outdated()},
          {"stop", session.player().playback().has_value()},
          {"keep",
           system && (session.player().playback() || session.player().played() != nullptr)}})
        commands_[name]->setEnabled(enabled);
    commands_["undo"]->setText(menu_text("Undo  " + session.undo_label()));
    commands_["redo"]->setText(menu_text("Redo  " + session.redo_label()));
    commands_["play"]->setText(session.player().is_running() ? "Pause" : "Play");
    commands_["play"]->setIcon(icon(session.player().is_running() ? "pause" : "play", 0x6ee7a0));
    commands_["fly"]->setChecked(session.view().navigator().is_flying() &&
                                 !session.view().navigator().walker());
    commands_["walk"]->setChecked(session.view().navigator().walker().has_value());
    commands_["orbits"]->setChecked(session.player().forecast().settings().on);
    commands_["automatic"]->setChecked(session.looks().is_automatic());
    target_menu_->refresh();
    measure_menu_->refresh();
}

}  // namespace nebula::editor
