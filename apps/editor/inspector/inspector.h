#pragma once

#include <QButtonGroup>
#include <QScrollArea>

#include "editing/inspect/inspection.h"
#include "editor/commands.h"
#include "editor/inspector/form.h"
#include "editor/inspector/motion_card.h"
#include "editor/inspector/planner_card.h"

namespace nebula::editor {

/// The settings of what is selected, in tabs.
class Inspector : public Panel {
public:
    Inspector(EditorContext& context, const Commands& commands);
    void refresh() override;
    void tick() override {
        motion_->tick();
        planner_->tick();
    }

    QSize sizeHint() const override { return {350, 600}; }

private:
    QWidget* make_tabs();
    void rebuild();
    void add_buttons(QVBoxLayout& column);

    EditorContext& context_;
    const Commands& commands_;
    Tab tab_ = Tab::physics;
    InspectorPage page_;
    std::uint64_t generation_ = 0;
    QLabel* title_;
    QButtonGroup* tab_buttons_;
    QWidget* tabs_;
    QLabel* advice_;
    QLabel* light_;
    QLabel* problems_;
    QPushButton* regenerate_;
    MotionCard* motion_;
    PlannerCard* planner_;
    QScrollArea* scroller_;
    std::vector<Panel*> forms_;
    bool sculpts_ = false;  ///< The page has the card for features.
};

}  // namespace nebula::editor
