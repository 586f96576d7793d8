#include "editor/measure_menu.h"

#include <QInputDialog>

#include "editing/inspect/labels.h"

namespace nebula::editor {

MeasureMenu::MeasureMenu(EditorContext& context, Commands& commands, Viewport& viewport,
                         QWidget& window)
    : QMenu("&Measure", &window), context_(context), commands_(commands), viewport_(viewport) {
    const Names aids = aid_names();
    for (std::size_t i = 0; i < aids.size(); ++i) {
        const auto aid = static_cast<Aid>(i);
        addAction(commands.add_switch(
            aids[i].c_str(),
            aid == Aid::arrows ? "Velocity and force arrows" : qt(label_of(aids[i])), "", "",
            [this, aid](bool on) {
                context_.attempt([&] { context_.session().study().show(aid, on); });
                refresh();
            }));
    }
    addSeparator();
    for (const auto& [name, text, key, tool] :
         {std::tuple{"ruler", "Ruler", "K", Pointer::Tool::ruler},
          {"throw", "Throw a new body", "B", Pointer::Tool::thrower}})
        addAction(commands.add_switch(name, text, "", key, [this, tool = tool](bool on) {
            viewport_.take(on ? tool : Pointer::Tool::none);
        }));
    addSeparator();
    add_viewpoints(window);
}

void MeasureMenu::add_viewpoints(QWidget& window) {
    QMenu* viewpoints = addMenu("Viewpoints");
    connect(viewpoints, &QMenu::aboutToShow, this, [this, viewpoints] {
        viewpoints->clear();
        for (const ViewpointSettings& viewpoint : context_.now().settings().viewpoints)
            viewpoints->addAction(menu_text(viewpoint.name), this, [this, viewpoint] {
                context_.attempt([&] { context_.session().guide().show(viewpoint); });
            });
        if (viewpoints->isEmpty()) viewpoints->addAction("None yet")->setEnabled(false);
    });
    addAction(commands_.add("save_viewpoint", "Save this viewpoint…", "", "", [this, &window] {
        bool accepted = false;
        const QString name = QInputDialog::getText(
            &window, "Save this viewpoint",
            "Its name, which replaces any of that name:", QLineEdit::Normal, {}, &accepted);
        if (accepted)
            context_.attempt(
                [&] { context_.session().guide().save_viewpoint(name.toStdString()); });
    }));
}

void MeasureMenu::refresh() {
    const Names aids = aid_names();
    for (QAction* action : actions()) action->setEnabled(context_.now().is_system());
    for (std::size_t i = 0; i < aids.size(); ++i)
        commands_[aids[i].c_str()]->setChecked(
            context_.session().study().options().shows(static_cast<Aid>(i)));
    commands_["ruler"]->setChecked(viewport_.pointer().tool() == Pointer::Tool::ruler);
    commands_["throw"]->setChecked(viewport_.pointer().tool() == Pointer::Tool::thrower);
}

}  // namespace nebula::editor
