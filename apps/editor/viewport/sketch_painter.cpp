#include "editor/viewport/sketch_painter.h"

#include <QPainterPath>

#include "editor/viewport/handles.h"
#include "editor/widgets/parts.h"
#include "workbench/live_picture.h"

namespace nebula::editor {
namespace {

std::optional<QPointF> sketched_point(const Projection& projection, const Vec3& place) {
    const auto pixel = sketched_pixel(projection, place);
    return pixel ? std::optional(QPointF(pixel->x, pixel->y)) : std::nullopt;
}

void paint_stroke(QPainter& painter, const Sketch::Stroke& stroke, const Projection& projection) {
    using enum Sketch::Style;
    QPainterPath path;
    bool is_broken = true;
    for (const Vec3& place : stroke.points) {
        const auto point = sketched_point(projection, place);
        if (!point && stroke.style >= filled) return;
        if (point) is_broken ? path.moveTo(*point) : path.lineTo(*point);
        is_broken = !point;
    }
    QColor color = qt(stroke.color);
    if (stroke.style == arrow)
        return paint_arrow(painter, QLineF(path.elementAt(0), path.currentPosition()), color);
    if (stroke.style != filled)
        return painter.strokePath(
            path, QPen(color, 1.2, stroke.style == dashed ? Qt::DashLine : Qt::SolidLine));
    color.setAlpha(70);
    painter.fillPath(path, color);
}

void paint_mark(QPainter& painter, Sketch::Mark mark, const QPointF& at) {
    using enum Sketch::Mark;
    if (mark == dot) painter.drawEllipse(at, 2.5, 2.5);
    if (mark == cross)
        painter.drawLines({QLineF(-5, 0, 5, 0).translated(at), QLineF(0, -5, 0, 5).translated(at)});
    if (const double way = mark == up ? -5 : 5; mark == up || mark == down)
        painter.drawPolyline(QPolygonF({{-5, 0}, {0, way}, {5, 0}}).translated(at));
}

}  // namespace

void paint_sketch(QPainter& painter, const Sketch& sketch, const Projection& projection) {
    for (const Sketch::Stroke& stroke : sketch.strokes) paint_stroke(painter, stroke, projection);
    const QRectF screen(0, 0, projection.size.x / projection.scale,
                        projection.size.y / projection.scale - 22);
    std::vector<QRectF> taken;
    for (const Sketch::Note& note : sketch.notes) {
        const auto at = sketched_point(projection, note.at);
        if (!at || !screen.contains(*at)) continue;
        painter.setPen(QPen(qt(note.color), 1.5));
        painter.setBrush(qt(note.color));
        paint_mark(painter, note.mark, *at);
        const bool is_card = note.mark == Sketch::Mark::card;
        const QSizeF size = QSizeF(painter.fontMetrics().size(0, qt(note.text))) +
                            (is_card ? QSizeF(14, 8) : QSizeF(4, 0));
        // Under it or else over it, and always on the screen.
        for (const double drop : {8.0, -8 - size.height()}) {
            const QRectF box(
                {std::min(at->x() + 6, screen.right() - size.width()),
                 std::max(std::min(at->y() + drop, screen.bottom() - size.height()), 0.0)},
                size);
            if (note.text.empty() || std::ranges::any_of(taken, [&](const QRectF& other) {
                    return other.intersects(box);
                }))
                continue;
            painter.fillRect(box, QColor(5, 6, 10, is_card ? 235 : 130));
            painter.drawText(box.adjusted(is_card ? 7 : 2, 0, 0, 0), Qt::AlignVCenter,
                             qt(note.text));
            taken.push_back(box);
            break;
        }
    }
}

}  // namespace nebula::editor
