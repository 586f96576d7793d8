#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QTreeWidget>

#include "editor/editor_context.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/study_panels.h"

namespace nebula::editor {

/// The selected body's days, years and sky, and its coming events. A click on one goes there.
class AlmanacPanel : public Panel {
public:
    explicit AlmanacPanel(EditorContext& context);
    void refresh() override;

private:
    void work_out();
    void show_almanac();

    AlmanacSheet sheet_;
    QLineEdit* span_;
    QLineEdit* place_;
    QCheckBox* phases_;
    QPushButton* make_;
    QPushButton* save_;
    QLabel* status_;
    QTreeWidget* facts_;
    QTreeWidget* events_;
};

}  // namespace nebula::editor
