#pragma once

#include <QAbstractButton>

#include "workbench/value_sink.h"

namespace nebula::editor {

/// Fills a box from left to right.
void paint_gradient(QPainter& painter, const QRectF& box, const Gradient& gradient,
                    Blend blend = Blend::smooth);

/// A patch of color. A click opens a picker, whose color shows in the picture as it is chosen.
class ColorEdit : public QAbstractButton {
public:
    explicit ColorEdit(const ValueSink& sink);
    void show_value(const std::optional<Color>& color, bool implied);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Color> color_;
    bool implied_ = false;
};

/// A gradient with its stops below it. A click on the bar adds one; a stop is dragged to move it,
/// double-clicked for its color, and right-clicked to remove it.
class GradientEdit : public QWidget {
public:
    explicit GradientEdit(ValueSink sink);
    void show_value(const Gradient& gradient, Blend blend = Blend::smooth);

    /// Where a stop at this position is drawn.
    QPointF handle_at(double position) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QRectF bar() const;
    double position_at(double x) const;
    std::optional<std::size_t> stop_at(double x) const;
    void send(double position);

    ValueSink sink_;
    Gradient gradient_;
    Blend blend_ = Blend::smooth;
    Gradient others_;  ///< During a drag, all stops but the held one.
    std::optional<Color> held_;
};

}  // namespace nebula::editor
