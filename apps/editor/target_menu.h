#pragma once

#include <QMenu>

#include "editor/commands.h"
#include "editor/files/file_actions.h"
#include "flight/goal_requests.h"

namespace nebula::editor {

/// The planner's keys, and the goals and transfers that add maneuvers to the selected ship's plan.
class TargetMenu : public QMenu {
public:
    TargetMenu(EditorContext& context, Commands& commands, FileActions& files, QWidget& window);
    void refresh();

private:
    void add_planner_commands();
    void add_goals();
    void ask_goal(const QString& title, Goal goal);

    EditorContext& context_;
    Commands& commands_;
    FileActions& files_;
    QWidget& window_;
    std::vector<QAction*> for_ships_;
    std::uint64_t generation_ = 0;
};

}  // namespace nebula::editor
