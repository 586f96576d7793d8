#include "editor/widgets/color_widgets.h"

#include <QColorDialog>
#include <QMouseEvent>
#include <QPainter>

#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"
#include "workbench/entries/point_entry.h"

namespace nebula::editor {
namespace {

/// The sink is a copy, since its widget may go while the picker is open.
void pick_color(QWidget* parent, const Color& first, const ValueSink& sink,
                const std::function<Value(const Color&)>& value_of) {
    const ValueSink own = sink;  // NOLINT(performance-unnecessary-copy-initialization)
    QColorDialog dialog(parent->window());
    dialog.setOption(QColorDialog::DontUseNativeDialog);
    dialog.setCurrentColor(qt(first));
    QObject::connect(&dialog, &QColorDialog::currentColorChanged, &dialog,
                     [&](const QColor& color) { own.set(value_of(from_qt(color))); });
    // Aside, so that the planet stays in sight.
    dialog.move(parent->window()->mapToGlobal(
        QPoint(0, parent->window()->height() - dialog.sizeHint().height())));
    own.begin();
    own.end(dialog.exec() == QDialog::Accepted);
}

}  // namespace

void paint_gradient(QPainter& painter, const QRectF& box, const Gradient& gradient, Blend blend) {
    QImage strip(256, 1, QImage::Format_RGB32);
    for (int x = 0; x < strip.width(); ++x)
        strip.setPixelColor(x, 0, qt(color_at(gradient, blend, static_cast<float>(x) / 255)));
    painter.drawImage(box, strip);
}

ColorEdit::ColorEdit(const ValueSink& sink) {
    setFixedHeight(20);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QAbstractButton::clicked, this, [this, sink] {
        pick_color(this, color_.value_or(color_of(0x808080)), sink,
                   [](const Color& color) { return color; });
    });
}

void ColorEdit::show_value(const std::optional<Color>& color, bool implied) {
    color_ = color;
    implied_ = implied;
    update();
}

void ColorEdit::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor fill = color_ ? qt(*color_) : QColor(theme::well);
    painter.setPen(QColor(hasFocus() ? theme::accent : theme::raised));
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter.setPen(qGray(fill.rgb()) > 130 ? QColor(0, 0, 0, 190) : QColor(255, 255, 255, 190));
    painter.drawText(rect(), Qt::AlignCenter, color_ && !implied_ ? fill.name() : "auto");
}

GradientEdit::GradientEdit(ValueSink sink) : sink_(std::move(sink)) {
    setFixedHeight(33);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        tip("Click the bar to add a stop. Drag a stop to move it, double-click it for its color, "
            "and right-click it to remove it."));
}

void GradientEdit::show_value(const Gradient& gradient, Blend blend) {
    gradient_ = gradient;
    blend_ = blend;
    update();
}

QRectF GradientEdit::bar() const {
    return {5, 1, width() - 10.0, 17};
}
QPointF GradientEdit::handle_at(double position) const {
    return {bar().left() + position * bar().width(), 26};
}

double GradientEdit::position_at(double x) const {
    return std::clamp((x - bar().left()) / bar().width(), 0.0, 1.0);
}

std::optional<std::size_t> GradientEdit::stop_at(double x) const {
    const auto gap = [&](const GradientStop& stop) {
        return std::abs(handle_at(stop.position).x() - x);
    };
    const auto nearest = std::ranges::min_element(gradient_, {}, gap);
    if (nearest == gradient_.end() || gap(*nearest) > 7) return std::nullopt;
    return static_cast<std::size_t>(nearest - gradient_.begin());
}

void GradientEdit::paintEvent(QPaintEvent* /*event*/) {
    if (gradient_.empty()) return;
    QPainter painter(this);
    paint_gradient(painter, bar(), gradient_, blend_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(theme::text));
    for (const GradientStop& stop : gradient_) {
        painter.setBrush(qt(stop.color));
        painter.drawPolygon(QPolygonF({{0, -8}, {4.5, -3}, {4.5, 5.5}, {-4.5, 5.5}, {-4.5, -3}})
                                .translated(handle_at(stop.position)));
    }
}

void GradientEdit::send(double position) {
    sink_.set(with_stop(others_, position, *held_));
}

void GradientEdit::mousePressEvent(QMouseEvent* event) {
    if (held_ || gradient_.empty()) return;
    const auto stop = stop_at(event->position().x());
    const double position = position_at(event->position().x());
    others_ = gradient_;
    if (stop) others_.erase(others_.begin() + static_cast<std::ptrdiff_t>(*stop));
    if (event->button() == Qt::RightButton && stop && !others_.empty()) sink_.set(others_);
    if (event->button() != Qt::LeftButton) return;
    held_ =
        stop ? gradient_[*stop].color : color_at(gradient_, blend_, static_cast<float>(position));
    sink_.begin();
    if (!stop) send(position);
}

void GradientEdit::mouseMoveEvent(QMouseEvent* event) {
    if (held_) send(position_at(event->position().x()));
}

void GradientEdit::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(held_, std::nullopt)) sink_.end(true);
}

void GradientEdit::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto stop = stop_at(event->position().x());
    if (!stop || event->button() != Qt::LeftButton) return;
    if (std::exchange(held_, std::nullopt)) sink_.end(true);
    pick_color(this, gradient_[*stop].color, sink_,
               [changed = gradient_, stop](const Color& color) mutable {
                   changed[*stop].color = color;
                   return changed;
               });
}

}  // namespace nebula::editor
