#pragma once

#include <QMenu>

#include "editor/commands.h"
#include "editor/file_actions.h"
#include "flight/goals.h"

namespace nebula::editor {

/// The planner's keys, and the goals and transfers that add maneuvers to the selected ship's plan.
class TargetMenu : public QMenu {
public:
    TargetMenu(Desk& desk, Commands& commands, FileActions& files, QWidget& window);
    void refresh();

private:
    void add_planner_commands();
    void add_goals();
    void plan_goal(const QString& title, const std::function<void(GoalPlanner&)>& goal);

    /// Asks for the numbers that the table has. The goal gets distances from the center.
    void ask_goal(const QString& title, const Table& table,
                  const std::function<void(GoalPlanner&, double distance, double via,
                                           double inclination)>& goal);

    Desk& desk_;
    Commands& commands_;
    FileActions& files_;
    QWidget& window_;
    std::vector<QAction*> for_ships_;
    std::uint64_t generation_ = 0;
};

}  // namespace nebula::editor
