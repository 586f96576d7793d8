#include "core/text.h"
#include "editing/edits/look_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/edits/swarm_edits.h"
#include "editing/inspect/stability_check.h"
#include "export/plots/safety_map.h"
#include "workbench/commands/command_groups.h"
#include "workbench/files/exports.h"
#include "workbench/panels/orbits_panel.h"

namespace nebula {
namespace {

std::function<void()> on_selected_body(Workbench& bench,
                                       const std::function<void(Session&, std::size_t)>& work) {
    return attempted(bench, [work](Session& session) {
        if (const auto body = session.selection().body()) work(session, *body);
    });
}

void delete_selected(Session& session, Shell& shell) {
    // While features are worked on, the key must never take the whole planet.
    if (session.sculptor().is_active()) return session.sculptor().remove_chosen();
    const Selection selection = session.selection();
    if (selection.kind == Selection::Kind::belt)
        session.change("Delete belt", [&](Revision& revision) {
            remove_section(revision, Address{revision.root()} / "belt" / selection.index);
        });
    if (selection.kind == Selection::Kind::swarm)
        session.change("Delete swarm", [&](Revision& revision) {
            remove_section(revision, Address{revision.root()} / "swarm" / selection.index);
        });
    const auto body = selection.body();
    if (!body) return;
    const std::string name = session.now().system().bodies[*body].name;
    Names files;
    // An example's files are not ours to throw away.
    for (const FilePath& path : unshared_files(session.now(), *body)) {
        if (session.project().has_home() &&
            session.now().store().kind(path) != FileStore::Kind::missing)
            files.push_back(path.filename().string());
    }
    const std::size_t answer =
        files.empty()
            ? 1
            : shell.ask("Delete " + name + '?',
                        "Nothing else here uses " + list_of(files, "and") +
                            ". It can go to the trash when you save.",
                        {"Delete, and keep the files", "Delete, and trash the files", "Cancel"});
    if (answer != 2)
        session.change("Delete " + name,
                       [&](Revision& revision) { delete_body(revision, *body, answer == 1); });
}

bool can_delete(const Session& session) {
    if (session.sculptor().is_active()) return session.sculptor().chosen().has_value();
    return session.now().is_system() &&
           (session.selection().body() || session.selection().kind == Selection::Kind::belt ||
            session.selection().kind == Selection::Kind::swarm);
}

void check_and_offer_fix(Workbench& bench) {
    const std::shared_ptr<const Revision> revision = bench.session().project().shared_now();
    const double span = span_to_check(bench);
    StabilityVerdict verdict;
    bench.shell().run_job("Checking stability…", [&](const Progress& progress) {
        verdict = judge_stability(*revision, span, progress);
    });
    const Names answers = verdict.can_be_fixed ? Names{"Fix the orbits", "Close"} : Names{"Close"};
    if (bench.shell().ask(verdict.headline, verdict.details, answers) == answers.size() - 1) return;
    Fix fix;
    bench.shell().run_job(
        "Searching for the smallest change that survives…",
        [&](const Progress& progress) { fix = search_fix(*revision, span, progress); });
    bench.session().change("Fix the orbits", [&](Revision& changed) { apply_fix(changed, fix); });
    bench.notify(
        {"It now survives that long.\n" + std::string(trim(describe(fix, revision->system())))});
}

/// The selected one, or else the heaviest.
std::size_t body_in_question(const Session& session) {
    return session.selection().body().value_or(heaviest_body(session.now().system()));
}

void show_safe_orbits(Workbench& bench) {
    const std::shared_ptr<const Revision> revision = bench.session().project().shared_now();
    const System& system = revision->system();
    const SafetyWish wish =
        usual_safety_wish(system, Family(revision->settings(), system),
                          {body_in_question(bench.session())}, system.time + span_to_check(bench));
    std::vector<SafetyCell> cells;
    bench.shell().run_job("Trying orbits…", [&](const Progress& progress) {
        cells = map_safe_orbits(revision->settings(), system, wish, 0, 1, progress);
    });
    const BoxChart chart = chart_safety(system, wish, cells);
    bench.shell().offer_chart("Safe orbits", chart, describe_safety(system, wish, cells), "", [&] {
        save_output(bench, "the plot", "safe-orbits.svg", "Picture",
                    [&](const Progress& /*progress*/) { return to_svg(chart); });
    });
}

void switch_automatic(Workbench& bench) {
    const bool on = !bench.session().looks().is_automatic();
    bench.session().looks().set_automatic(on);
    bench.notify({on ? "A planet is made anew at each move of a slider. That keeps the processor "
                       "busy, and can make dragging slow."
                     : "Planets now wait for Regenerate, which spares the processor while you "
                       "drag."});
}

}  // namespace

std::vector<Command> edit_commands(Workbench& bench) {
    return {
        {"undo",
         "Undo",
         "undo",
         "Ctrl+Z",
         attempted(bench, &Session::undo),
         [&] { return !bench.session().undo_label().empty(); },
         {},
         [&] { return "Undo  " + bench.session().undo_label(); }},
        {"redo",
         "Redo",
         "redo",
         "Ctrl+Shift+Z",
         attempted(bench, &Session::redo),
         [&] { return !bench.session().redo_label().empty(); },
         {},
         [&] { return "Redo  " + bench.session().redo_label(); }},
        {"deselect", "Deselect", "", "Tab", [&] { bench.session().select({}); },
         in_a_system(bench)},
        {.name = "automatic",
         .text = "Update planets automatically (takes processor time)",
         .run = [&] { switch_automatic(bench); },
         .is_on = [&] { return bench.session().looks().is_automatic(); }},
        {"regenerate", "Regenerate", "refresh", "F5", [&] { bench.session().looks().regenerate(); },
         [&] { return bench.session().looks().is_outdated(); }},
    };
}

std::vector<Command> body_commands(Workbench& bench) {
    const auto has_body = [&] {
        return bench.now().is_system() && bench.session().selection().body();
    };
    const auto add_belt = [](Session& session) {
        session.change("New belt", [](Revision& revision) {
            add_section(revision, Address{revision.root()} / "belt");
        });
        session.select({Selection::Kind::belt, session.now().system().belts.size() - 1});
    };
    const auto surround = [](Session& session) {
        const std::size_t body = body_in_question(session);
        session.change("New swarm", [&](Revision& revision) { add_swarm(revision, body); });
        session.select({Selection::Kind::swarm, session.now().system().swarms.size() - 1});
    };
    const auto duplicate = [](Session& session, std::size_t body) {
        session.change("Duplicate", [&](Revision& revision) { duplicate_body(revision, body); });
        session.select(Selection::of_body(session.now().system().bodies.size() - 1));
    };
    const auto roll = [](Session& session, std::size_t body) {
        session.change(
            "Reroll", [&](Revision& revision) { reroll(revision, body, Workbench::fresh_seed()); });
    };
    const auto round_off = [](Session& session, std::size_t body) {
        session.change_motion("Make circular", body, make_circular);
    };
    return {
        {"new_body", "New body…", "add", "N", [&] { bench.shell().ask_new_body(); },
         in_a_system(bench)},
        {"new_belt", "New belt", "belt", "", attempted(bench, add_belt), in_a_system(bench)},
        {"new_swarm", "New swarm", "swarm", "", attempted(bench, surround), in_a_system(bench)},
        {"duplicate", "Duplicate", "copy", "Ctrl+D", on_selected_body(bench, duplicate), has_body},
        {"rename", "Rename", "", "F2", [&] { bench.shell().begin_renaming(); }, has_body},
        {"delete", "Delete", "remove", "Del",
         attempted(bench, [&](Session& session) { delete_selected(session, bench.shell()); }),
         [&] { return can_delete(bench.session()); }},
        {"reroll", "Reroll the seed", "dice", "R", on_selected_body(bench, roll),
         [&] {
             const auto body = bench.session().selection().body();
             return body && bench.now().planet_file(*body);
         }},
        {"circular", "Make circular", "circle", "Ctrl+R", on_selected_body(bench, round_off),
         [&] { return bench.now().is_system() && selects_living_body(bench.session()); }},
        {"stability", "Check stability…", "check", "",
         [&] { bench.attempt([&] { check_and_offer_fix(bench); }); }, in_a_system(bench)},
        {"safe_orbits", "Safe orbits…", "", "",
         [&] { bench.attempt([&] { show_safe_orbits(bench); }); }, in_a_system(bench)},
    };
}

}  // namespace nebula
