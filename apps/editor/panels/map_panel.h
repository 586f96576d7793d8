#pragma once

#include <QImage>

#include <QComboBox>

#include "editing/view/live_map.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The selected planet as a flat map of its heights, plates or basins. Features can be drawn on it.
class MapPanel : public Panel {
public:
    explicit MapPanel(EditorContext& context);
    void refresh() override;
    void tick() override;

    QRect picture_area() const;

    QSize sizeHint() const override { return {600, 330}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    std::optional<Aim> aim(const QMouseEvent& event) const;

    EditorContext& context_;
    QComboBox* themes_;
    QLabel* readout_;
    LiveMap map_;
    QImage picture_;
    std::uint64_t version_ = 0;
};

}  // namespace nebula::editor
