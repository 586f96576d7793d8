#include "web/core/editor.h"

#include "desktop/desktop_host.h"
#include "editing/failure_reason.h"
#include "web/core/controls/shapes.h"
#include "web/core/dialogs/page_shell.h"
#include "web/core/panels/dock_panels.h"
#include "web/core/panels/hud.h"
#include "web/core/panels/inspector.h"
#include "web/core/panels/system_panels.h"
#include "web/core/panels/welcome.h"
#include "workbench/files/projects.h"

namespace nebula::web {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Of the world that a first visit opens on. It has land in the middle, where a walk would start.
constexpr std::int64_t first_seed = 13;

/// Puts the panels and commands together, and keeps the page in step with the session.
class PageEditor {
public:
    PageEditor(Link& link, const FilePath& root, const Json& start)
        : link_(link),
          // It stands in until the first project is open.
          bench_(LoadedProject(Project::untitled(disk_sources(), new_system_document(root))),
                 desktop_host([&link] { link.wake(); })),
          files_(bench_, link, root),
          shell_(bench_, link, files_, start.value("preferences", Json::object())) {
        shell_.pump = [this] { pump(); };
        shell_.find_cursor = [this] { return viewport_.cursor(); };
        bench_.notify = [this](const Notice& notice) { hud_.notify(notice); };
        bench_.attach(shell_);
        commands_.add(shared_commands(bench_, viewport_.live()));
        commands_.add(own_commands());
        add_regions();
        link.send({{"type", "icons"}, {"icons", icon_shapes()}});
        if (start.contains("files") && files_.open(start.at("files"))) return;
        bench_.open(LoadedProject(fresh_planet(files_.new_folder(), Welcome::look, first_seed), {},
                                  LoadedProject::Opening::lenient));
        files_.begin_project();
        welcome_.open(true);
        files_.is_only_offered = true;
    }

    /// Takes a message if one comes soon, and then does what is due.
    void pump() {
        const Json message = link_.receive(15ms);
        if (!message.is_null()) bench_.attempt([&] { take(message); });
        if (shell_.is_working() || bench_.generation() == 1) return;
        const Clock::time_point now = Clock::now();
        // Messages that come thick and fast are all taken before the rest.
        if (!message.is_null() && now - last_step_ < 15ms) return;
        // A long stall does not become a leap, and the system waits while a question is open.
        const double seconds =
            std::min(std::chrono::duration<double>(now - last_step_).count(), 0.25);
        last_step_ = now;
        bench_.attempt([&] {
            viewport_.advance(shell_.dialog() == nullptr ? seconds : 0);
            refresh(now - last_tick_ > 100ms);
        });
    }

private:
    struct Region {
        enum class Pace { on_change, on_tick };
        std::string name;
        Pace pace;
        std::string panel;  ///< The page's panel that it is in. Empty for one that always shows.
        std::function<Json(Sheet&)> describe;
        std::unique_ptr<Sheet> sheet;
    };

    std::vector<Command> own_commands() {
        const auto on_page = [this](const char* deed) {
            return [this, deed] { link_.send({{"type", "page"}, {"deed", deed}}); };
        };
        const auto about = [this] {
            shell_.ask(
                "Nebula Forge " NEBULA_VERSION,
                "Procedural planets in true N-body orbits. It runs on this computer and sends "
                "nothing anywhere. What you make with it is yours.",
                {"Close"});
        };
        return {
            {"start", "Start page and your projects", "", "", [this] { welcome_.open(false); }},
            {"open", "Open or import…", "open", "Ctrl+O", on_page("choose files")},
            {"save", "Download the project", "download", "Ctrl+S",
             [this] { files_.send_project("download"); }},
            {"share", "Share as a link…", "share", "", [this] { files_.send_project("share"); }},
            {.name = "frame_rate",
             .text = "Frame rate",
             .key = "F3",
             .run = [this] { hud_.shows_frame_rate = !hud_.shows_frame_rate; },
             .is_on = [this] { return hud_.shows_frame_rate; }},
            {.name = "fixed",
             .text = "Fix the time scale",
             .run = [this] { bench_.time_scale_is_fixed = !bench_.time_scale_is_fixed; },
             .is_on = [this] { return bench_.time_scale_is_fixed; }},
            {"cancel", "Cancel, or deselect", "", "Esc", [this] { cancel(); }},
            {"keys", "Keys and mouse…", "", "F1", [this] { shell_.show_keys(commands_); }},
            {"tutorial", "Tutorial", "", "", on_page("tutorial")},
            {"manual", "Manual", "", "", on_page("manual")},
            {"hints", "Show the hints again", "", "", [this] { bench_.session().hints() = {}; }},
            {"about", "About", "", "", about},
        };
    }

    Json menus(Sheet& sheet) const {
        Nodes all{commands_.menu(sheet, "File",
                                 {"start", "", "new_planet", "new_system", "new_real_system",
                                  "generate_system", "", "open", "examples", "lessons", "", "save",
                                  "share", "", "export", "region", "maps", "atlas", "screenshot"})};
        for (Menu menu : shared_menus()) {
            if (menu.title == "Play") menu.commands.emplace_back("fixed");
            all.push_back(commands_.menu(sheet, menu.title, menu.commands));
        }
        all.push_back(
            commands_.menu(sheet, "Help", {"tutorial", "manual", "keys", "hints", "about"}));
        return box("menus", all);
    }

    Json buttons(Sheet& sheet, const char* look, const Names& names) const {
        Nodes all;
        for (const std::string& name : names) all.push_back(commands_.button(sheet, name));
        return box(look, all);
    }

    void add_regions() {
        using enum Region::Pace;
        const auto add = [&](const char* name, Region::Pace pace, const char* panel,
                             std::function<Json(Sheet&)> describe) {
            regions_.push_back(
                {name, pace, panel, std::move(describe), std::make_unique<Sheet>(link_, name)});
        };
        add("welcome", on_change, "", [&](Sheet& s) { return welcome_.describe(s); });
        add("menus", on_change, "", [&](Sheet& s) { return menus(s); });
        add("toolbar", on_change, "",
            [&](Sheet& s) { return buttons(s, "row tight", {"undo", "redo", "save", "share"}); });
        add("cameras", on_tick, "", [&](Sheet& s) {
            return buttons(
                s, "cameras",
                bench_.now().is_system()
                    ? Names{"overview", "top", "follow", "fly", "walk", "orbits", "screenshot"}
                    : Names{"overview", "fly", "walk", "screenshot"});
        });
        add("notice", on_tick, "", [&](Sheet& s) { return hud_.notice(s); });
        add("hud", on_tick, "", [&](Sheet& s) { return hud_.describe(s, by_touch_); });
        add("clock", on_tick, "", [&](Sheet& s) { return clock_panel(s, bench_, commands_); });
        add("timeline", on_tick, "", [&](Sheet& s) { return timeline_panel(s, bench_); });
        add("outliner", on_change, "outliner",
            [&](Sheet& s) { return outliner_panel(s, bench_, commands_); });
        add("orbits", on_tick, "orbits",
            [&](Sheet& s) { return orbits_panel(s, bench_, commands_); });
        add("events", on_tick, "events", [&](Sheet& s) { return events_panel(s, bench_); });
        add("lesson", on_tick, "lesson",
            [&](Sheet& s) { return lesson_panel(s, bench_, by_touch_); });
        add("heading", on_change, "inspector", [&](Sheet& s) { return inspector_.heading(s); });
        add("motion", on_tick, "inspector", [&](Sheet& s) { return motion_card(s, bench_); });
        add("planner", on_tick, "inspector",
            [&](Sheet& s) { return planner_card(s, bench_, commands_); });
        add("inspector", on_change, "inspector", [&](Sheet& s) { return inspector_.page(s); });
        add("library", on_tick, "library", [&](Sheet& s) {
            return library_.describe(
                s, viewport_.live().is_calm() || Clock::now() - last_change_ > 4s);
        });
        add("map", on_tick, "map", [&](Sheet& s) { return map_.describe(s); });
        add("almanac", on_change, "almanac", [&](Sheet& s) { return almanac_.describe(s); });
        add("graphs", on_tick, "graphs", [&](Sheet& s) { return graphs_.describe(s); });
    }

    void cancel() {
        for (const Region& region : regions_) region.sheet->let_go();
        if (!bench_.pointer().cancel() && !bench_.session().cancel_gesture())
            bench_.session().select({});
    }

    void press_key(const Json& event) {
        const std::string bare = event.at("bare");
        const bool down = event.at("down");
        const bool in_picture = event.at("inPicture");
        const auto is_pressed = [&](const std::string& name) {
            return commands_.key_of(name) == bare;
        };
        if (down && in_picture && nudge_by_key(bench_, is_pressed, event.at("fine"))) return;
        const Command* command =
            down && !event.at("repeats") ? commands_.for_key(event.at("key")) : nullptr;
        if (command != nullptr) return commands_.run(*command);
        for (const Command& held : commands_.all()) {
            if (held.keying == Command::Keying::held && is_pressed(held.name) &&
                (in_picture || !down))
                viewport_.hold(held.name, down);
        }
        if (down && in_picture) viewport_.turn_by_key(bare);
    }

    void take(const Json& message) {
        const std::string type = message.at("type");
        const std::string verb = message.value("verb", "");
        taken_ = message.value("serial", taken_);
        if (type == "layout") {
            panels_ = message.at("panels").get<Names>();
            by_touch_ = message.at("touch");
        } else if (type == "storage") {
            shell_.storage_fails = message.at("fails");
        } else if (type == "picture") {
            if (shell_.dialog() == nullptr || verb == "size" || verb == "shown" ||
                verb == "capture")
                viewport_.act(message);
            if (verb == "move" || verb == "shown" || verb == "look") return;
        } else if (Sheet* dialog = shell_.dialog()) {
            if (type != "act" || !dialog->act(message)) put_off(message);
        } else if (type == "act") {
            // What it does was decided on what is shown, so that has to be up to date.
            if (verb != "move") refresh(false);
            is_stale_ = true;
            for (const Region& region : regions_) {
                if (region.sheet->act(message)) break;
            }
        } else if (type == "key") {
            if (!welcome_.is_open()) press_key(message);
        } else if (type == "files") {
            files_.open(message);
        }
        is_stale_ = true;
    }

    /// Files that are dropped and sizes that change under a dialog still count, once it has gone.
    void put_off(const Json& message) {
        if (message.at("type") == "files" || message.value("verb", "") == "size" ||
            message.value("verb", "") == "end")
            later_.push_back(message);
    }

    void refresh(bool is_tick) {
        Session& session = bench_.session();
        if (shell_.dialog() == nullptr) {
            for (const Json& message : std::exchange(later_, {})) link_.post(message.dump());
        }
        const bool is_other = shown_.first != bench_.generation();
        const bool changed =
            std::exchange(is_stale_, false) || is_other || shown_.second != session.version();
        if (!changed && !is_tick) return;
        if (is_other || shown_.second != session.version()) last_change_ = Clock::now();
        if (is_tick) last_tick_ = Clock::now();
        const auto shows = [&](const std::string& panel) {
            return panel.empty() || std::ranges::count(panels_, panel) > 0;
        };
        if (changed) inspector_.follow_session();
        revise_study(session, [&](StudyOptions& options) { options.graphs = shows("graphs"); });
        shown_ = {bench_.generation(), session.version()};
        for (const Region& region : regions_) {
            if (is_other) region.sheet->forget();
            // What is out of sight must not act on a session that is gone.
            if (is_other && !shows(region.panel))
                region.sheet->show([](Sheet& /*sheet*/) { return Json(); });
            if (shows(region.panel) && (changed || region.pace == Region::Pace::on_tick))
                bench_.attempt([&] { region.sheet->show(region.describe); });
        }
        if (!welcome_.is_open()) files_.is_only_offered = false;
        if (changed && !session.is_dragging()) files_.keep();
        send_status();
    }

    void send_status() {
        const Session& session = bench_.session();
        const Navigator& navigator = session.view().navigator();
        Json keys = Json::array();
        for (const Command& command : commands_.all()) {
            if (command.run && !commands_.key_of(command.name).empty())
                keys.push_back(commands_.key_of(command.name));
        }
        Json status{{"type", "status"},
                    {"name", bench_.now().settings().name},
                    {"generation", bench_.generation()},
                    {"isSystem", bench_.now().is_system()},
                    {"hasLesson", session.guide().lesson() != nullptr},
                    {"graphRequests", session.guide().graph_requests()},
                    {"flying", navigator.is_flying() && !navigator.is_watching()},
                    {"planning", session.flight().is_planning()},
                    {"play", !session.player().playback()    ? "stopped"
                             : session.player().is_running() ? "running"
                                                             : "paused"},
                    {"busy", session.looks().is_busy() || !viewport_.live().is_calm()},
                    {"taken", taken_},
                    {"keys", keys}};
        if (status != status_) link_.send(status_ = std::move(status));
    }

    Link& link_;
    Workbench bench_;
    BrowserFiles files_;
    PageShell shell_;
    Viewport viewport_{bench_, link_};
    CommandSet commands_{bench_};
    Hud hud_{bench_, commands_, viewport_};
    Welcome welcome_{bench_, commands_};
    Inspector inspector_{bench_, commands_};
    LibraryPanel library_{bench_, link_, commands_};
    MapPanel map_{bench_, link_};
    GraphsPanel graphs_{bench_};
    AlmanacPanel almanac_{bench_};

    std::vector<Region> regions_;
    Names panels_;  ///< Those that the page shows.
    bool by_touch_ = false;
    std::vector<Json> later_;
    std::uint64_t taken_ =
        0;  ///< The page's number for the last message that may have been an edit.
    bool is_stale_ = true;
    std::pair<std::uint64_t, std::uint64_t> shown_;  ///< The generation, and the session's version.
    Json status_;
    Clock::time_point last_step_ = Clock::now();
    Clock::time_point last_tick_;
    Clock::time_point last_change_;
};

}  // namespace

void run_editor(Link& link, const std::filesystem::path& root) {
    try {
        Json start;
        while (start.is_null()) start = link.receive(1s);
        PageEditor editor(link, root, start);
        while (true) editor.pump();
    } catch (const Link::Closed&) {
        return;
    } catch (const std::exception& error) {
        link.send({{"type", "stopped"}, {"reason", sentence(reason_for(error))}});
    }
}

}  // namespace nebula::web
