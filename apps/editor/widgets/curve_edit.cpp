#include "editor/widgets/curve_edit.h"

#include <QMouseEvent>
#include <QPainter>

#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"
#include "workbench/entries/point_entry.h"

namespace nebula::editor {

CurveEdit::CurveEdit(ValueSink sink) : sink_(std::move(sink)) {
    setFixedHeight(96);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        tip("Across is the height before, and up the height after. Click to add a point, drag one "
            "to move it, and right-click one to remove it."));
}

void CurveEdit::show_value(const std::optional<Curve>& curve) {
    is_set_ = curve.has_value();
    curve_ = curve.value_or(Curve{{0, 0}, {1, 1}});
    if (!held_) heights_ = plotted_heights(curve_);
    update();
}

QPointF CurveEdit::pixel_of(const Vec2& point) const {
    return {plot().left() + point.x * plot().width(),
            plot().bottom() - (point.y - heights_.x) / (heights_.y - heights_.x) * plot().height()};
}

Vec2 CurveEdit::point_at(const QPointF& pixel) const {
    return plotted_point({(pixel.x() - plot().left()) / plot().width(),
                          (plot().bottom() - pixel.y()) / plot().height()},
                         heights_);
}

void CurveEdit::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(theme::well));
    painter.drawRoundedRect(rect(), 3, 3);
    painter.setPen(QColor(theme::raised));
    for (const double line : {0.25, 0.5, 0.75}) {
        painter.drawLine(pixel_of({line, heights_.x}), pixel_of({line, heights_.y}));
        painter.drawLine(pixel_of({0, line}), pixel_of({1, line}));
    }
    const Spline spline(curve_);
    QPolygonF line;
    for (int i = 0; i <= 100; ++i) line.append(pixel_of({i / 100.0, spline(i / 100.0)}));
    painter.setPen(QPen(QColor(is_set_ ? theme::accent : theme::faint), 1.8));
    painter.drawPolyline(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(is_set_ ? theme::text : theme::dim));
    for (const Vec2& point : curve_) painter.drawEllipse(pixel_of(point), 3.5, 3.5);
}

void CurveEdit::mousePressEvent(QMouseEvent* event) {
    if (held_) return;
    dragged_ = curve_;
    const auto gap = [&](const Vec2& point) {
        return QLineF(pixel_of(point), event->position()).length();
    };
    const auto point = std::ranges::min_element(dragged_, {}, gap);
    const auto nearest = static_cast<std::size_t>(point - dragged_.begin());
    const bool hit = gap(*point) < 9;
    if (event->button() == Qt::RightButton && hit && remove_point(dragged_, nearest))
        sink_.set(dragged_);
    if (event->button() != Qt::LeftButton) return;
    held_ = hit ? nearest : insert_point(dragged_, point_at(event->position()));
    if (!held_) return;
    sink_.begin();
    if (!hit) sink_.set(dragged_);
}

void CurveEdit::mouseMoveEvent(QMouseEvent* event) {
    if (!held_) return;
    move_point(dragged_, *held_, point_at(event->position()));
    sink_.set(dragged_);
}

void CurveEdit::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(held_, std::nullopt)) sink_.end(true);
}

}  // namespace nebula::editor
