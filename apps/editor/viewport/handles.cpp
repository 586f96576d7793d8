#include "editor/viewport/handles.h"

#include <QPainterPath>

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
    paint_arrow(painter, {point_of(arrow.tail, scale), point_of(arrow.tip, scale)},
                arrow.lit ? 0xffffff : 0x6ee7a0);
}

void paint_arrow(QPainter& painter, const QLineF& shaft, const QColor& color) {
    paint_pointer(painter, shaft, color, 2, [&] { paint_dart(painter); });
}

void paint_overlay(QPainter& painter, const SculptOverlay& overlay, const PlaceDirections& place,
                   double longest) {
    const QColor shade(0, 0, 0, 150);
    const QColor bright(0xffd25e);
    for (const std::vector<Vec3>& line : overlay.lines) {
        const auto points = place(line);
        QPainterPath path;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (!points[i]) continue;
            i > 0 && points[i - 1] && QLineF(*points[i - 1], *points[i]).length() < longest
                ? path.lineTo(*points[i])
                : path.moveTo(*points[i]);
        }
        painter.strokePath(path, QPen(shade, 3));
        painter.strokePath(path, QPen(bright, 1.2));
    }
    std::vector<Vec3> directions;
    directions.reserve(overlay.dots.size() + overlay.handles.size());
    for (const SculptOverlay::Dot& dot : overlay.dots) directions.push_back(dot.at);
    for (const FeatureHandle& handle : overlay.handles) directions.push_back(handle.at);
    const auto points = place(directions);
    std::vector<QRectF> names;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!points[i]) continue;
        const QPointF& at = *points[i];
        painter.setPen(shade);
        if (i >= overlay.dots.size()) {
            using enum FeatureHandle::Role;
            const FeatureHandle::Role role = overlay.handles[i - overlay.dots.size()].role;
            painter.setBrush(role == turn ? shade : bright);
            if (role == turn) painter.setPen(QPen(bright, 2));
            role == size || role == width
                ? painter.drawRect(QRectF(at - QPointF(4.5, 4.5), QSizeF(9, 9)))
                : painter.drawEllipse(at, 5, 5);
            continue;
        }
        painter.setBrush(Qt::white);
        painter.drawEllipse(at, 3, 3);
        const QString name = qt(overlay.dots[i].name);
        const QRectF box =
            painter.fontMetrics().boundingRect(name).toRectF().translated(at + QPointF(8, 16));
        if (std::ranges::any_of(names, [&](const QRectF& other) { return other.intersects(box); }))
            continue;
        names.push_back(box);
        painter.drawText(at + QPointF(9, 17), name);
        painter.setPen(Qt::white);
        painter.drawText(at + QPointF(8, 16), name);
    }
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
    painter.setBrush(Qt::NoBrush);
    if (gizmo.toward) {
        painter.setPen(QPen(Qt::white, 1, Qt::DotLine));
        painter.drawLine(
            node,
            node + point_of(*gizmo.toward * std::min(1.0, 500 / length(*gizmo.toward)), scale));
    }
    painter.setPen(QPen(Qt::white, 2));
    if (gizmo.node_lit) painter.drawEllipse(node, 13, 13);
    if (!gizmo.candidate) return;
    painter.drawEllipse(point_of(*gizmo.candidate, scale), 6, 6);
}

}  // namespace nebula::editor
