#include "editor/panels/timeline.h"

#include <QMouseEvent>
#include <QPainter>

namespace nebula::editor {
namespace {

constexpr int timeline_steps = 1000;
constexpr int timeline_inset = 7;  ///< Half of the slider's handle.

}  // namespace

Timeline::Timeline(EditorContext& context)
    : context_(context),
      slider_(new QSlider(Qt::Horizontal)),
      time_(new NumberEdit(moment_field(), context.sink([&context](const Value& time) {
          context.session().player().seek(std::get<double>(time));
      }),
                           false)) {
    slider_->setObjectName("timeline");
    slider_->setAccessibleName("Timeline");
    slider_->setRange(0, timeline_steps);
    slider_->setFocusPolicy(Qt::TabFocus);
    slider_->installEventFilter(this);
    time_->setObjectName("go to time");
    time_->setFixedWidth(110);
    time_->setToolTip(tip("Type a time to go there."));
    connect(slider_, &QSlider::actionTriggered, this, [this] {
        context_.attempt([&] {
            context_.session().player().seek(
                span_.time_at(1.0 * slider_->sliderPosition() / timeline_steps));
        });
    });
    QHBoxLayout* row = make_row({slider_, time_}, 8);
    row->setContentsMargins(8, 2, 4, 2);
    setLayout(row);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

// A press goes straight to its place, where a slider would step toward it.
bool Timeline::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease ||
        type == QEvent::MouseButtonDblClick)
        is_held_ = type != QEvent::MouseButtonRelease;
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || !is_held_) return mouse != nullptr;
    const double share = std::clamp(
        (mouse->position().x() - timeline_inset) / (slider_->width() - 2 * timeline_inset), 0.0,
        1.0);
    context_.attempt([&] { context_.session().player().seek(span_.time_at(share)); });
    return true;
}

void Timeline::tick() {
    setVisible(context_.now().is_system());
    if (isHidden()) return;
    const TimelineSpan former = std::exchange(span_, timeline_span(context_.session()));
    if (is_held_) span_.range = former.range;
    if (former.range != span_.range || former.marks != span_.marks) update();
    slider_->setValue(static_cast<int>(
        std::lround(timeline_steps * std::clamp(span_.share_of(span_.now), 0.0, 1.0))));
    time_->set_epoch(context_.now().system().epoch);
    time_->show_value(span_.now, context_.now().system().units);
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (const auto& [time, color] : span_.marks)
        painter.fillRect(
            QRectF(slider_->x() + timeline_inset +
                       span_.share_of(time) * (slider_->width() - 2 * timeline_inset) - 1,
                   2, 2, height() - 4),
            QColor(color));
}

}  // namespace nebula::editor
