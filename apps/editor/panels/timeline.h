#pragma once

#include <QSlider>

#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"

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
    double share_of(double time) const { return (time - range_.x) / (range_.y - range_.x); }

    EditorContext& context_;
    QSlider* slider_;
    NumberEdit* time_;
    Vec2 range_{0, 1};
    std::vector<std::pair<double, QRgb>> marks_;
    bool is_held_ = false;
};

}  // namespace nebula::editor
