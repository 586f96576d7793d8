#pragma once

#include <QSlider>

#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/time_panels.h"

namespace nebula::editor {

/// A slider for the clock, from the start to beyond all that has been played, with a box for an
/// exact time. Burns and impacts are marked on it.
class Timeline : public Panel {
public:
    explicit Timeline(EditorContext& context);
    void refresh() override { tick(); }
    void tick() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    EditorContext& context_;
    QSlider* slider_;
    NumberEdit* time_;
    TimelineSpan span_;
    bool is_held_ = false;
};

}  // namespace nebula::editor
