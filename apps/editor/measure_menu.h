#pragma once

#include <QMenu>

#include "editor/viewport/viewport.h"

namespace nebula::editor {

/// The aids that are drawn over a system, the ruler, throwing, and saved viewpoints.
class MeasureMenu : public QMenu {
public:
    MeasureMenu(EditorContext& context, Commands& commands, Viewport& viewport, QWidget& window);
    void refresh();

private:
    void add_viewpoints(QWidget& window);

    EditorContext& context_;
    Commands& commands_;
    Viewport& viewport_;
};

}  // namespace nebula::editor
