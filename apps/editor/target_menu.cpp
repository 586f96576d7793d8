#include "editor/target_menu.h"

#include "editor/dialogs/job.h"
#include "editor/dialogs/settings_dialog.h"
#include "editor/widgets/parts.h"

#include "document/settings_reader.h"
#include "document/settings_writer.h"
#include "editor/dialogs/transfer_dialog.h"

namespace nebula::editor {
namespace {

/// Mistakes in the preferences leave the defaults.
PlannerSettings stored_settings(const QSettings& preferences) {
    PlannerSettings settings;
    std::vector<Problem> problems;
    try {
        read_settings(Document({}, preferences.value("planner").toString().toStdString()),
                      planner_table(), Units::game, &settings, problems);
    } catch (const InputError&) {
        return {};
    }
    return problems.empty() ? settings : PlannerSettings{};
}

}  // namespace

TargetMenu::TargetMenu(EditorContext& context, Commands& commands, FileActions& files,
                       QWidget& window)
    : QMenu("&Target", &window),
      context_(context),
      commands_(commands),
      files_(files),
      window_(window) {
    add_planner_commands();
    addSeparator();
    add_goals();
    QMenu* targets = addMenu("Transfer to");
    targets->setObjectName("targets");
    for_ships_.push_back(targets->menuAction());
    connect(targets, &QMenu::aboutToShow, this, [this, targets] {
        targets->clear();
        const Course* course = context_.session().flight().selected_course();
        for (const Body& body : context_.session().player().simulation().snapshot().bodies) {
            if (body.gm > 0 &&
                (course == nullptr || !course->orbit || course->orbit->primary != body.name))
                targets->addAction(menu_text(body.name) + "…", this, [this, name = body.name] {
                    ask_transfer(context_, files_, window_, name);
                });
        }
    });
    addSeparator();
    addAction("Planner settings…", this, [this] {
        PlannerSettings settings = context_.session().flight().planner().settings();
        if (!ask_settings(&window_, "Planner settings", planner_table(), &settings, Units::game))
            return;
        context_.preferences().setValue("planner", qt(write_settings(planner_table(), &settings)));
        context_.plan([&](Planner& planner) { planner.set_settings(settings); });
    });
}

void TargetMenu::add_planner_commands() {
    using enum Planner::Key;
    for (const auto& [name, text, key, meaning] :
         {std::tuple{"plan", "Plan a maneuver", "M", open},
          {"at_apoapsis", "Put the node at apoapsis", "A", apoapsis},
          {"at_periapsis", "Put the node at periapsis", "P", periapsis},
          {"at_point", "Pick the node on the path", "U", pick},
          {"execute", "Execute the maneuver", "X", execute}}) {
        QAction* action = commands_.add(
            name, text, meaning == open ? "ship" : "", key, [this, meaning = meaning] {
                context_.attempt([&] { context_.session().flight().command_planner(meaning); });
            });
        action->setProperty("only_planning", meaning != open);
        addAction(action);
    }
    addAction(commands_.add("warp", "Warp to node", "step", "T", [this] {
        context_.attempt([&] { context_.session().flight().warp_to_node(); });
    }));
}

void TargetMenu::add_goals() {
    QMenu* circles = addMenu("Circularize");
    for_ships_.push_back(circles->menuAction());
    for (const auto& [text, goal] : {std::pair{"At once", Goal::circle_now},
                                     {"At apoapsis", Goal::circle_at_apoapsis},
                                     {"At periapsis", Goal::circle_at_periapsis}})
        circles->addAction(text, this, [this, goal = goal] { ask_goal("Circularize", goal); });
    for (const auto& [title, goal] : {std::pair{"Set the apoapsis", Goal::apoapsis},
                                      {"Set the periapsis", Goal::periapsis},
                                      {"Change the plane", Goal::plane},
                                      {"Hohmann transfer", Goal::hohmann},
                                      {"Bi-elliptic transfer", Goal::bi_elliptic}})
        for_ships_.push_back(
            addAction(QString(title) + "…", this,
                      [this, title = title, goal = goal] { ask_goal(title, goal); }));
}

void TargetMenu::ask_goal(const QString& title, Goal goal) {
    Session& session = context_.session();
    const Course* course = session.flight().selected_course();
    GoalNumbers numbers =
        course != nullptr && course->orbit ? suggest_numbers(goal, *course->orbit) : GoalNumbers{};
    const Table* table = goal_table(goal);
    if (table != nullptr && !ask_settings(&window_, title, *table, &numbers,
                                          context_.now().system().units, "Add to the plan"))
        return;
    context_.attempt([&] {
        const System system = session.player().simulation().snapshot();
        const std::size_t ship = find_body(
            system, session.player().simulation().name(*session.flight().selected_ship()));
        GoalPlan plan;
        run_job(&window_, title + "…", [&](const Progress& progress) {
            plan = plan_goal(Simulation(system), ship, goal, numbers, progress);
        });
        session.flight().add_maneuvers(title.toStdString(), plan.maneuvers, plan.first_node);
    });
}

void TargetMenu::refresh() {
    if (std::exchange(generation_, context_.generation()) != context_.generation())
        context_.plan([&](Planner& planner) {
            planner.set_settings(stored_settings(context_.preferences()));
        });
    const Session& session = context_.session();
    const auto ship = session.flight().selected_ship();
    for (QAction* action : for_ships_) action->setEnabled(ship && !session.flight().is_planning());
    for (const char* name : {"at_apoapsis", "at_periapsis", "at_point", "execute"})
        commands_[name]->setEnabled(session.flight().is_planning());
    for (const char* name : {"plan", "at_apoapsis", "at_periapsis", "at_point", "execute"})
        commands_.mute_key(name, !session.flight().planner().settings().keyboard);
    commands_["plan"]->setEnabled(!session.flight().is_planning());
    commands_["warp"]->setEnabled(ship && !session.flight().is_planning() &&
                                  session.player().simulation().has_plan(*ship));
}

}  // namespace nebula::editor
