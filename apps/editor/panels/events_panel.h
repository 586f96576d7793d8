#pragma once

#include <QListWidget>

#include "editor/editor_context.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/time_panels.h"

namespace nebula::editor {

/// The impacts and burns that have happened, and those that are predicted. A click goes to the
/// body.
class EventsPanel : public Panel {
public:
    explicit EventsPanel(EditorContext& context);
    void refresh() override { tick(); }
    void tick() override;

private:
    using Row = EventRow;

    EditorContext& context_;
    QListWidget* list_;
    QLabel* empty_;
    std::vector<Row> rows_;
};

}  // namespace nebula::editor
