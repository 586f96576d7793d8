#include "editor/viewport/handles.h"

#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

QPointF point_of(const Vec2& pixel, double scale) {
    return {pixel.x / scale, pixel.y / scale};
}

/// Draws a shaft, and then calls `head` with the tip at the origin and +X pointing on.
void paint_pointer(QPainter& painter, const QLineF& shaft, const QColor& color, double width,
                   const std::function<void()>& head) {
    painter.save();
    painter.translate(shaft.p2());
    painter.rotate(-shaft.angle());
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
    if (shaft.length() > 16) painter.drawLine(QPointF(10 - shaft.length(), 0), QPointF(-4, 0));
    painter.setPen(QColor(0, 0, 0, 160));
    painter.setBrush(color);
    head();
    painter.restore();
}

void paint_dart(QPainter& painter) {
    painter.drawPolygon(QPolygonF({{8, 0}, {-7, 6.5}, {-4, 0}, {-7, -6.5}}));
}

void paint_handle(QPainter& painter, HandleModel model, const QColor& color) {
    QLinearGradient shade(0, -8, 0, 8);
    shade.setStops({{0, color.darker(150)}, {0.4, color.lighter(125)}, {1, color.darker(190)}});
    painter.setBrush(shade);
    if (model == HandleModel::ball) return painter.drawEllipse(QPointF(), 8, 8);
    if (model == HandleModel::cube) return painter.drawRect(QRectF(-7, -7, 14, 14));
    painter.drawPolygon(QPolygonF({{12, 0}, {-8, 7.5}, {-8, -7.5}}));
    painter.setBrush(color.darker(140));
    painter.drawEllipse(QPointF(-8, 0), 2.5, 7.5);
}

}  // namespace

void paint_arrow(QPainter& painter, const VelocityArrow& arrow, double scale) {
    paint_pointer(painter, {point_of(arrow.tail, scale), point_of(arrow.tip, scale)},
                  arrow.lit ? 0xffffff : 0x6ee7a0, 2, [&] { paint_dart(painter); });
}

void paint_gizmo(QPainter& painter, const Gizmo& gizmo, const PlannerSettings& settings,
                 double scale) {
    const QPointF node = point_of(gizmo.node, scale);
    for (const Gizmo::Handle& handle : gizmo.handles) {
        // The negative ends are dimmer.
        const QColor color =
            handle.lit ? QColor(Qt::white) : qt(handle.color).darker(handle.sign > 0 ? 100 : 165);
        paint_pointer(painter, {node, point_of(handle.at, scale)}, color, 1.6,
                      [&] { paint_handle(painter, settings.handle_model, color); });
    }
    if (gizmo.arrow_tip) {
        QLineF shaft(node, point_of(*gizmo.arrow_tip, scale));
        shaft.setLength(std::min(shaft.length(), 4000.0));
        paint_pointer(painter, shaft, qt(settings.arrow_color), settings.arrow_width,
                      [&] { paint_dart(painter); });
    }
    paint_pointer(painter, {node - point_of(gizmo.heading, 1), node},
                  QColor(255, 255, 255, gizmo.ghost ? 90 : 255), 1, [&] {
                      if (gizmo.ghost) painter.setPen(Qt::white);
                      painter.scale(1.25, 1.25);
                      paint_dart(painter);
                  });
    if (!gizmo.candidate) return;
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(point_of(*gizmo.candidate, scale), 6, 6);
}

}  // namespace nebula::editor
