#include "editor/widgets/curve_edit.h"

#include <QMouseEvent>
#include <QPainter>

#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

/// Points are set to this, and kept this far apart.
constexpr double grain = 0.001;

}  // namespace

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
    if (!held_)
        heights_ = {std::min(std::ranges::min(curve_, {}, &Vec2::y).y, 0.0),
                    std::max(std::ranges::max(curve_, {}, &Vec2::y).y, 1.0)};
    update();
}

QPointF CurveEdit::pixel_of(const Vec2& point) const {
    return {plot().left() + point.x * plot().width(),
            plot().bottom() - (point.y - heights_.x) / (heights_.y - heights_.x) * plot().height()};
}

Vec2 CurveEdit::point_at(const QPointF& pixel) const {
    const Vec2 share = glm::clamp(Vec2((pixel.x() - plot().left()) / plot().width(),
                                       (plot().bottom() - pixel.y()) / plot().height()),
                                  0.0, 1.0);
    return glm::round(Vec2(share.x, std::lerp(heights_.x, heights_.y, share.y)) / grain) /
           (1 / grain);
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
    auto point = std::ranges::min_element(dragged_, {}, gap);
    const bool hit = gap(*point) < 9;
    if (event->button() == Qt::RightButton && hit && point != dragged_.begin() &&
        point + 1 != dragged_.end()) {
        dragged_.erase(point);
        sink_.set(dragged_);
    }
    if (event->button() != Qt::LeftButton) return;
    const Vec2 place = point_at(event->position());
    if (!hit) {
        if (std::ranges::any_of(dragged_, [&](const Vec2& other) {
                return std::abs(other.x - place.x) < 2 * grain;
            }))
            return;
        point = dragged_.insert(std::ranges::upper_bound(dragged_, place.x, {}, &Vec2::x), place);
    }
    held_ = static_cast<std::size_t>(point - dragged_.begin());
    sink_.begin();
    if (!hit) sink_.set(dragged_);
}

void CurveEdit::mouseMoveEvent(QMouseEvent* event) {
    if (!held_) return;
    const Vec2 place = point_at(event->position());
    Vec2& point = dragged_[*held_];
    point.y = place.y;
    if (*held_ > 0 && *held_ + 1 < dragged_.size() &&
        place.x > dragged_[*held_ - 1].x + grain / 2 &&
        place.x < dragged_[*held_ + 1].x - grain / 2)
        point.x = place.x;
    sink_.set(dragged_);
}

void CurveEdit::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(held_, std::nullopt)) sink_.end(true);
}

}  // namespace nebula::editor
