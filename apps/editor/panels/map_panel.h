#pragma once

#include <QImage>

#include <QComboBox>

#include "editing/view/live_map.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The selected planet as a flat map of its heights, plates or basins.
class MapPanel : public Panel {
public:
    explicit MapPanel(EditorContext& context);
    void refresh() override;
    void tick() override;

    QSize sizeHint() const override { return {600, 330}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    PlanetPointer shown_planet() const;
    QRect picture_area() const;

    EditorContext& context_;
    QComboBox* themes_;
    QLabel* readout_;
    LiveMap map_;
    QImage picture_;
};

}  // namespace nebula::editor
