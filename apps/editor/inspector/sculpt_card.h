#pragma once

#include <QComboBox>
#include <QListWidget>

#include "editor/inspector/form.h"
#include "editor/widgets/color_widgets.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::editor {

/// The Features tab: the tools, the planet's features and landmarks, and the chosen one's settings.
class SculptCard : public Panel {
public:
    explicit SculptCard(EditorContext& context);
    void refresh() override;

private:
    Sculptor& sculptor() { return context_.session().sculptor(); }
    QToolButton* make_tool_button(const std::string& name, const SculptTool& tool);
    void take_tool(SculptTool tool);
    QWidget* make_slider(const SculptOption& option);
    void refresh_list();

    EditorContext& context_;
    std::vector<std::pair<QToolButton*, SculptTool>> tools_;
    QComboBox* models_;
    QLabel* hint_;
    QWidget* size_;
    QWidget* strength_;
    ColorEdit* color_;
    QListWidget* list_;
    QWidget* actions_;
    QVBoxLayout* column_;
    Form* form_ = nullptr;
    std::optional<Address> shown_;
};

}  // namespace nebula::editor
