#pragma once

#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The open file's lesson, one step at a time, with how near its goal is.
class LessonPanel : public Panel {
public:
    explicit LessonPanel(EditorContext& context);
    void refresh() override { tick(); }
    void tick() override;

private:
    EditorContext& context_;
    QLabel* ticks_;
    QLabel* notes_;
    QLabel* text_;
    QLabel* standing_;
    QPushButton* back_;
    QPushButton* view_;
    QPushButton* next_;
};

}  // namespace nebula::editor
