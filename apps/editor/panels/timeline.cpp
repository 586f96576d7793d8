#include "editor/panels/timeline.h"

#include <QMouseEvent>
#include <QPainter>

#include "core/text.h"
#include "editing/study/sketch.h"
#include "editor/widgets/theme.h"
#include "staging/staging.h"

namespace nebula::editor {
namespace {

constexpr int timeline_steps = 1000;
constexpr int timeline_inset = 7;  ///< Half of the slider's handle.

}  // namespace

Timeline::Timeline(EditorContext& context)
    : context_(context),
      slider_(new QSlider(Qt::Horizontal)),
      time_(new NumberEdit({.dimension = Dimension::time, .is_moment = true},
                           context.sink([&context](const Value& time) {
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
                std::lerp(range_.x, range_.y, 1.0 * slider_->sliderPosition() / timeline_steps));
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
    context_.attempt(
        [&] { context_.session().player().seek(std::lerp(range_.x, range_.y, share)); });
    return true;
}

void Timeline::tick() {
    const Session& session = context_.session();
    const Player& player = session.player();
    setVisible(context_.now().is_system());
    if (isHidden()) return;
    const double now = player.sought().value_or(player.simulation().time());
    std::vector<std::pair<double, QRgb>> marks;
    const auto add_impacts = [&](const std::vector<Forecast::Impact>& impacts) {
        for (const Forecast::Impact& impact : impacts)
            marks.emplace_back(impact.time, impact_color);
    };
    add_impacts(player.forecast().current().impacts);
    for (const auto& [ship, course] : player.forecast().current().courses) {
        for (const ManeuverReport& burn : course.maneuvers)
            marks.emplace_back(burn.time, theme::warning);
    }
    if (const Course* course = session.flight().selected_course();
        course != nullptr && course->aim && course->aim->visit && course->aim->approach)
        marks.emplace_back(course->aim->approach->time, target_color);
    if (player.playback()) {
        add_impacts(player.playback()->log());
        for (const Playback::Burn& burn : player.playback()->burns())
            marks.emplace_back(burn.report.time, theme::warning);
    }
    const Vec2 played = player.played_times();
    double reach = std::max({played.y, now, played.x + session.study().orbit_time()}) - played.x;
    for (const auto& [time, color] : marks) reach = std::max(reach, time - played.x);
    // It grows in leaps, so that it holds still for most of the time.
    const Vec2 range = is_held_ ? range_ : Vec2(played.x, played.x + round_step(1.1 * reach));
    if (std::exchange(range_, range) != range || marks_ != marks) update();
    marks_ = marks;
    slider_->setValue(
        static_cast<int>(std::lround(timeline_steps * std::clamp(share_of(now), 0.0, 1.0))));
    time_->set_epoch(context_.now().system().epoch);
    time_->show_value(now, context_.now().system().units);
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (const auto& [time, color] : marks_)
        painter.fillRect(QRectF(slider_->x() + timeline_inset +
                                    share_of(time) * (slider_->width() - 2 * timeline_inset) - 1,
                                2, 2, height() - 4),
                         QColor(color));
}

}  // namespace nebula::editor
