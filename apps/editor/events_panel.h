#pragma once

#include <QListWidget>

#include "editor/desk.h"
#include "editor/parts.h"

namespace nebula::editor {

/// The impacts that have happened, and those that are predicted. A click goes to the body.
class EventsPanel : public Panel {
public:
    explicit EventsPanel(Desk& desk);
    void refresh() override { tick(); }
    void tick() override;

private:
    Desk& desk_;
    QListWidget* list_;
    QLabel* empty_;
    QStringList shown_;
    std::vector<Forecast::Impact> impacts_;  ///< For each row.
};

}  // namespace nebula::editor
