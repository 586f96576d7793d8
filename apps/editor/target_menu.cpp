#include "editor/target_menu.h"

#include <QDialog>
#include <QPainter>

#include "core/field_builder.h"
#include "core/files.h"
#include "core/text.h"
#include "editor/job.h"
#include "editor/parts.h"
#include "editor/settings_dialog.h"
#include "editor/theme.h"
#include "export/porkchop_plot.h"
#include "scene/settings_reader.h"
#include "scene/settings_writer.h"

namespace nebula::editor {
namespace {

using Place = GoalPlanner::Place;

struct GoalNumbers {
    double altitude = 0;
    double via = 0;
    double inclination = 0;
};

FieldBuilder<GoalNumbers> altitude_field() {
    return field("altitude", &GoalNumbers::altitude, "Above the primary's radius.")
        .range(-1e60, 1e60)
        .unit(Dimension::length);
}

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

class ChartView : public QWidget {
public:
    explicit ChartView(PorkchopChart chart) : chart_(std::move(chart)) {
        setFixedSize(QSizeF(PorkchopChart::size.x, PorkchopChart::size.y).toSize());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        for (const auto& [at, size, color] : chart_.boxes)
            painter.fillRect(QRectF(at.x, at.y, size.x, size.y), qt(color));
        painter.setPen(QColor(theme::text));
        for (const auto& [at, text, anchor] : chart_.words)
            painter.drawText(
                QPointF(at.x - anchor * fontMetrics().horizontalAdvance(qt(text)), at.y), qt(text));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(0xff3b30), 2.5));
        painter.drawEllipse(QPointF(chart_.choice.x, chart_.choice.y), 7, 7);
    }

private:
    PorkchopChart chart_;
};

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

TargetMenu::TargetMenu(Desk& desk, Commands& commands, FileActions& files, QWidget& window)
    : QMenu("&Target", &window), desk_(desk), commands_(commands), files_(files), window_(window) {
    add_planner_commands();
    addSeparator();
    add_goals();
    QMenu* targets = addMenu("Transfer to");
    targets->setObjectName("targets");
    for_ships_.push_back(targets->menuAction());
    connect(targets, &QMenu::aboutToShow, this, [this, targets] {
        targets->clear();
        const Course* course = desk_.session().selected_course();
        for (const Body& body : desk_.session().simulation().snapshot().bodies) {
            if (body.gm > 0 &&
                (course == nullptr || !course->orbit || course->orbit->primary != body.name))
                targets->addAction(menu_text(body.name) + "…", this,
                                   [this, name = body.name] { transfer_to(name); });
        }
    });
    addSeparator();
    addAction("Planner settings…", this, [this] {
        PlannerSettings settings = desk_.session().planner().settings();
        if (!ask_settings(&window_, "Planner settings", planner_table(), &settings, Units::game))
            return;
        desk_.preferences().setValue("planner", qt(write_settings(planner_table(), &settings)));
        desk_.plan([&](Planner& planner) { planner.set_settings(settings); });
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
                Session& session = desk_.session();
                if (!session.selected_ship())
                    return desk_.notify({"Select a ship first. New body makes one."});
                desk_.attempt([&] {
                    session.plan([&](Planner& planner) {
                        return planner.press(meaning, session.simulation(),
                                             session.selected_ship());
                    });
                });
            });
        action->setProperty("only_planning", meaning != open);
        addAction(action);
    }
    addAction(commands_.add("warp", "Warp to node", "step", "T",
                            [this] { desk_.attempt([&] { desk_.session().warp_to_node(); }); }));
}

void TargetMenu::add_goals() {
    QMenu* circles = addMenu("Circularize");
    for_ships_.push_back(circles->menuAction());
    for (const auto& [text, place] : {std::pair{"At once", Place::now},
                                      {"At apoapsis", Place::apoapsis},
                                      {"At periapsis", Place::periapsis}})
        circles->addAction(text, this, [this, place = place] {
            reach("Circularize", [place](GoalPlanner& planner) { planner.circularize(place); });
        });
    const auto add = [&](const QString& title, const Table& table,
                         const std::function<void(GoalPlanner&, double, double, double)>& goal) {
        for_ships_.push_back(
            addAction(title + "…", this, [=, this] { ask_goal(title, table, goal); }));
    };
    const Table apsis =
        make_table<GoalNumbers>("One burn, on the other side of the orbit.", {altitude_field()});
    add("Set the apoapsis", apsis, [](GoalPlanner& planner, double distance, double, double) {
        planner.set_apsis(Place::apoapsis, distance);
    });
    add("Set the periapsis", apsis, [](GoalPlanner& planner, double distance, double, double) {
        planner.set_apsis(Place::periapsis, distance);
    });
    add("Change the plane",
        make_table<GoalNumbers>(
            "One burn, where the orbit crosses the XY plane.",
            {field("inclination", &GoalNumbers::inclination, "From the XY plane.")
                 .range(0, 180)
                 .unit(Dimension::angle)}),
        [](GoalPlanner& planner, double, double, double inclination) {
            planner.change_plane(inclination);
        });
    add("Hohmann transfer",
        make_table<GoalNumbers>("Two burns, onto a circle.", {altitude_field()}),
        [](GoalPlanner& planner, double distance, double, double) { planner.hohmann(distance); });
    add("Bi-elliptic transfer",
        make_table<GoalNumbers>("Three burns, onto a circle. It can be cheaper if that is more "
                                "than 12 times as wide as the orbit now.",
                                {altitude_field(), field("turn_at", &GoalNumbers::via,
                                                         "The altitude at which it turns back.")
                                                       .positive(1e60)
                                                       .unit(Dimension::length)}),
        [](GoalPlanner& planner, double distance, double via, double) {
            planner.bi_elliptic(distance, via);
        });
}

void TargetMenu::reach(const QString& title, const std::function<void(GoalPlanner&)>& goal) {
    Session& session = desk_.session();
    desk_.attempt([&] {
        const System system = session.simulation().snapshot();
        const std::size_t ship =
            find_body(system, session.simulation().name(*session.selected_ship()));
        std::vector<ManeuverSettings> maneuvers;
        run_job(&window_, title + "…", [&](const Progress& progress) {
            GoalPlanner planner(Simulation(system), ship, progress);
            goal(planner);
            maneuvers = planner.maneuvers();
            // In a file, an apsis is the next from the start, and not from the moment that play has
            // reached.
            if (session.playback() && system.maneuvers.empty())
                maneuvers.front().at = planner.first_node();
        });
        session.add_maneuvers(title.toStdString(), maneuvers);
    });
}

void TargetMenu::ask_goal(const QString& title, const Table& table,
                          const std::function<void(GoalPlanner&, double, double, double)>& goal) {
    const Course* course = desk_.session().selected_course();
    GoalNumbers numbers;
    if (course != nullptr && course->orbit) {
        const Elements& conic = course->orbit->elements;
        const double size = title.contains("periapsis") || !conic.is_bound()
                                ? conic.periapsis()
                                : 1.5 * conic.apoapsis();
        numbers = {round_to_digits(size - course->orbit->primary_radius, 3),
                   round_to_digits(2 * size, 2), std::round(conic.inclination)};
    }
    if (!ask_settings(&window_, title, table, &numbers, desk_.now().system().units,
                      "Add to the plan"))
        return;
    reach(title, [&](GoalPlanner& planner) {
        const double radius = planner.primary_radius();
        goal(planner, radius + numbers.altitude, radius + numbers.via, numbers.inclination);
    });
}

void TargetMenu::transfer_to(const std::string& target) {
    Session& session = desk_.session();
    const System system = session.simulation().snapshot();
    const std::string ship = session.simulation().name(*session.selected_ship());
    const std::string title = ship + " to " + target;
    TransferNumbers numbers{
        .altitude = round_to_digits(
            std::max(system.bodies[find_body(system, target)].radius / 4, 1e-3), 1)};
    if (!ask_settings(&window_, qt(title), transfer_table(), &numbers, system.units, "Search"))
        return;
    files_.attempt("There is no such transfer.", [&] {
        Transfer transfer;
        run_job(&window_, "Searching for a window, and aiming…", [&](const Progress& progress) {
            transfer = plan_transfer(Simulation(system),
                                     {find_body(system, ship), find_body(system, target),
                                      numbers.altitude, numbers.capture, numbers.earliest,
                                      numbers.window, static_cast<int>(numbers.revolutions)},
                                     progress);
        });
        const PorkchopChart chart = chart_porkchop(transfer, title, system.units);
        QDialog dialog(&window_);
        dialog.setWindowTitle(qt(title));
        QPushButton* add = make_button("Add to the plan", "", [&] { dialog.accept(); });
        QPushButton* save = make_button("Save the plot…", "", [&] {
            files_.attempt("The plot could not be saved.", [&] {
                const FilePath path =
                    files_.choose_output("Save the plot", "porkchop.svg", "SVG picture");
                if (!path.empty()) write_file(path, to_svg(chart));
            });
        });
        QVBoxLayout* column = make_column(&dialog, 14, 10);
        column->addWidget(new ChartView(chart));
        column->addWidget(make_label(qt(describe(transfer, target, system.units)).trimmed()));
        column->addLayout(
            make_row({save, nullptr, add, make_button("Cancel", "", [&] { dialog.reject(); })}, 8));
        add->setDefault(true);
        if (dialog.exec() == QDialog::Accepted)
            session.add_maneuvers("Transfer to " + target, transfer.maneuvers);
    });
}

void TargetMenu::refresh() {
    if (std::exchange(generation_, desk_.generation()) != desk_.generation())
        desk_.plan(
            [&](Planner& planner) { planner.set_settings(stored_settings(desk_.preferences())); });
    const Session& session = desk_.session();
    const auto ship = session.selected_ship();
    for (QAction* action : for_ships_) action->setEnabled(ship && !session.is_planning());
    for (const char* name : {"at_apoapsis", "at_periapsis", "at_point", "execute"})
        commands_[name]->setEnabled(session.is_planning());
    commands_["plan"]->setEnabled(!session.is_planning());
    commands_["warp"]->setEnabled(ship && !session.is_planning() &&
                                  session.simulation().has_plan(*ship));
}

}  // namespace nebula::editor
