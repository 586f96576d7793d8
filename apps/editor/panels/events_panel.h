#pragma once

#include <QListWidget>

#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The impacts and burns that have happened, and those that are predicted. A click goes to the
/// body.
class EventsPanel : public Panel {
public:
    explicit EventsPanel(EditorContext& context);
    void refresh() override { tick(); }
    void tick() override;

private:
    struct Row {
        double time = 0;
        std::string text;
        std::vector<std::string> bodies;  ///< A click goes to the first that is alive.
        const char* icon = "";
        bool past = false;
    };

    std::vector<Row> list_rows() const;

    EditorContext& context_;
    QListWidget* list_;
    QLabel* empty_;
    std::vector<Row> rows_;
};

}  // namespace nebula::editor
