#pragma once

#include <QListWidget>

#include "editor/desk.h"
#include "editor/parts.h"

namespace nebula::editor {

/// The impacts and burns that have happened, and those that are predicted. A click goes to the
/// body.
class EventsPanel : public Panel {
public:
    explicit EventsPanel(Desk& desk);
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

    Desk& desk_;
    QListWidget* list_;
    QLabel* empty_;
    std::vector<Row> rows_;
};

}  // namespace nebula::editor
