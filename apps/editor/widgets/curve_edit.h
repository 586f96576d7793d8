#pragma once

#include <QWidget>

#include "workbench/value_sink.h"

namespace nebula::editor {

/// A height curve. A click adds a point; a point is dragged to move it, and right-clicked to remove
/// it.
class CurveEdit : public QWidget {
public:
    explicit CurveEdit(ValueSink sink);

    /// With none, it shows the straight line that changes nothing.
    void show_value(const std::optional<Curve>& curve);

    QPointF pixel_of(const Vec2& point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRectF plot() const { return QRectF(rect()).adjusted(6, 6, -6, -6); }
    Vec2 point_at(const QPointF& pixel) const;

    ValueSink sink_;
    Curve curve_{{0, 0}, {1, 1}};
    bool is_set_ = false;
    Vec2 heights_{0, 1};  ///< At the bottom and the top.
    Curve dragged_;
    std::optional<std::size_t> held_;
};

}  // namespace nebula::editor
