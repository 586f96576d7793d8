#include "core/fields/field_builder.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "export/plots/porkchop_plot.h"
#include "flight/goal_requests.h"
#include "workbench/commands/command_groups.h"
#include "workbench/files/exports.h"

namespace nebula {
namespace {

struct TransferNumbers {
    double altitude = 0;
    bool capture = true;
    std::optional<double> earliest;
    std::optional<double> window;
    std::int64_t revolutions = 0;
};

const Table& transfer_table() {
    using T = TransferNumbers;
    static const Table table = make_table<T>(
        "It finds the cheapest time to leave, and aims in the full simulation.",
        {
            field("periapsis_altitude", &T::altitude,
                  "Of the closest approach, above the target's radius.")
                .positive(1e60)
                .unit(Dimension::length),
            field("capture", &T::capture, "Adds a burn there, onto a circle."),
            field("earliest", &T::earliest, "It leaves no sooner than this time.")
                .unit(Dimension::time),
            field("window", &T::window,
                  "It leaves within this long; by default, until the bodies have lined up once.")
                .positive()
                .unit(Dimension::time),
            field("revolutions", &T::revolutions,
                  "The most times that it may go around on the way.")
                .range(0, 20)
                .slider(0, 3),
        });
    return table;
}

void ask_transfer(Workbench& bench, const std::string& target) {
    Session& session = bench.session();
    Shell& shell = bench.shell();
    const System system = session.player().simulation().snapshot();
    const std::string ship = session.player().simulation().name(*session.flight().selected_ship());
    const std::string title = ship + " to " + target;
    TransferNumbers numbers{
        .altitude = round_to_digits(
            std::max(system.bodies[find_body(system, target)].radius / 4, 1e-3), 1)};
    if (!shell.ask_settings(title, transfer_table(), &numbers, system.units, "Search")) return;
    bench.attempt("There is no such transfer.", [&] {
        Transfer transfer;
        shell.run_job("Searching for a window, and aiming…", [&](const Progress& progress) {
            transfer = plan_transfer(Simulation(system),
                                     {find_body(system, ship), find_body(system, target),
                                      numbers.altitude, numbers.capture, numbers.earliest,
                                      numbers.window, static_cast<int>(numbers.revolutions)},
                                     progress);
        });
        const BoxChart chart = chart_porkchop(transfer, title, system.units);
        const auto save = [&] {
            save_output(bench, "the plot", "porkchop.svg", "SVG picture",
                        [&](const Progress& /*progress*/) { return to_svg(chart); });
        };
        if (shell.offer_chart(title, chart,
                              std::string(trim(describe(transfer, target, system.units))),
                              "Add to the plan", save))
            session.flight().add_maneuvers("Transfer to " + target, transfer.maneuvers);
    });
}

std::vector<Command> transfer_choices(Workbench& bench) {
    std::vector<Command> choices;
    if (!bench.session().flight().selected_ship()) return choices;
    const Course* course = bench.session().flight().selected_course();
    for (const Body& body : bench.session().player().simulation().snapshot().bodies) {
        if (body.gm > 0 &&
            (course == nullptr || !course->orbit || course->orbit->primary != body.name))
            choices.push_back({.text = body.name + "…",
                               .run = [&bench, name = body.name] { ask_transfer(bench, name); }});
    }
    return choices;
}

void ask_goal(Workbench& bench, const std::string& title, Goal goal) {
    Session& session = bench.session();
    const Course* course = session.flight().selected_course();
    GoalNumbers numbers =
        course != nullptr && course->orbit ? suggest_numbers(goal, *course->orbit) : GoalNumbers{};
    const Table* table = goal_table(goal);
    if (table != nullptr &&
        !bench.shell().ask_settings(title, *table, &numbers, bench.now().system().units,
                                    "Add to the plan"))
        return;
    bench.attempt([&] {
        const System system = session.player().simulation().snapshot();
        const std::size_t ship = find_body(
            system, session.player().simulation().name(*session.flight().selected_ship()));
        GoalPlan plan;
        bench.shell().run_job(title + "…", [&](const Progress& progress) {
            plan = plan_goal(Simulation(system), ship, goal, numbers, progress);
        });
        session.flight().add_maneuvers(title, plan.maneuvers, plan.first_node);
    });
}

std::vector<Command> circle_choices(Workbench& bench) {
    std::vector<Command> choices;
    for (const auto& [text, circle] : {std::pair{"At once", Goal::circle_now},
                                       {"At apoapsis", Goal::circle_at_apoapsis},
                                       {"At periapsis", Goal::circle_at_periapsis}})
        choices.push_back({.text = text, .run = [&bench, goal = circle] {
                               ask_goal(bench, "Circularize", goal);
                           }});
    return choices;
}

void ask_planner_settings(Workbench& bench) {
    PlannerSettings settings = bench.session().flight().planner().settings();
    if (!bench.shell().ask_settings("Planner settings", planner_table(), &settings, Units::game,
                                    "OK"))
        return;
    bench.shell().set_preference("planner", write_settings(planner_table(), &settings));
    bench.plan([&](Planner& planner) { planner.set_settings(settings); });
}

Command planner_command(Workbench& bench, const char* name, const char* text, const char* key,
                        Planner::Key meaning) {
    const bool opens = meaning == Planner::Key::open;
    return {
        .name = name,
        .text = text,
        .icon = opens ? "ship" : "",
        .key = key,
        .run = attempted(bench, [meaning](Session& s) { s.flight().command_planner(meaning); }),
        .is_enabled = [&bench, opens] { return bench.session().flight().is_planning() != opens; },
        .keying = opens ? Command::Keying::planner : Command::Keying::planning};
}

}  // namespace

std::vector<Command> target_commands(Workbench& bench) {
    const auto has_idle_ship = [&] {
        return bench.session().flight().selected_ship() && !bench.session().flight().is_planning();
    };
    const auto aim = [&](const char* name, const std::string& title, Goal goal) {
        return Command{.name = name,
                       .text = title + "…",
                       .run = [&bench, title, goal] { ask_goal(bench, title, goal); },
                       .is_enabled = has_idle_ship};
    };
    using Key = Planner::Key;
    return {
        planner_command(bench, "plan", "Plan a maneuver", "M", Key::open),
        planner_command(bench, "at_apoapsis", "Put the node at apoapsis", "A", Key::apoapsis),
        planner_command(bench, "at_periapsis", "Put the node at periapsis", "P", Key::periapsis),
        planner_command(bench, "at_point", "Pick the node on the path", "U", Key::pick),
        planner_command(bench, "execute", "Execute the maneuver", "X", Key::execute),
        {"warp", "Warp to node", "step", "T",
         attempted(bench, [](Session& session) { session.flight().warp_to_node(); }),
         [&bench, has_idle_ship] {
             return has_idle_ship() && bench.session().player().simulation().has_plan(
                                           *bench.session().flight().selected_ship());
         }},
        {.name = "circularize",
         .text = "Circularize",
         .is_enabled = has_idle_ship,
         .entries = [&] { return circle_choices(bench); }},
        aim("set_apoapsis", "Set the apoapsis", Goal::apoapsis),
        aim("set_periapsis", "Set the periapsis", Goal::periapsis),
        aim("change_plane", "Change the plane", Goal::plane),
        aim("hohmann", "Hohmann transfer", Goal::hohmann),
        aim("bi_elliptic", "Bi-elliptic transfer", Goal::bi_elliptic),
        {.name = "targets",
         .text = "Transfer to",
         .is_enabled = has_idle_ship,
         .entries = [&] { return transfer_choices(bench); }},
        {"planner_settings", "Planner settings…", "", "", [&] { ask_planner_settings(bench); }},
    };
}

}  // namespace nebula
