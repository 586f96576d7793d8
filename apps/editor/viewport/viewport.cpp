#include "editor/viewport/viewport.h"

#include <QMouseEvent>
#include <QPainter>

#include "editing/sculpt/globe_surface.h"
#include "editor/viewport/handles.h"
#include "editor/viewport/sketch_painter.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {

Viewport::Viewport(EditorContext& context, Commands& commands)
    : context_(context),
      commands_(commands),
      live_(context),
      hud_(new Hud(context, commands, this)) {
    setObjectName("viewport");
    setMinimumSize(320, 200);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    follow_session();
}

void Viewport::follow_session() {
    const Session& session = context_.session();
    live_.fit(Vec2(width(), height()) * devicePixelRatio(), devicePixelRatio(), isVisible());
    // The planner's keys come here.
    if (!std::exchange(planning_, session.flight().is_planning()) && planning_) setFocus();
    const bool flying = session.view().navigator().is_flying();
    if (std::exchange(flying_, flying) != flying)
        capture(flying && !session.view().navigator().is_watching());
}

void Viewport::advance(double seconds) {
    follow_session();
    if (!isVisible() || !live_.advance(seconds)) return;
    hud_->count_frame(live_.picture());
    update();
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const RenderThread::Picture& picture = live_.picture();
    const LivePicture::Overlay& overlay = live_.overlay();
    if (picture.pixels.empty()) {
        painter.fillRect(rect(), QColor(0x05060a));
        painter.setPen(QColor(picture.failure.empty() ? theme::dim : theme::warning));
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         picture.failure.empty() ? "Drawing…" : qt(sentence(picture.failure)));
        return;
    }
    painter.drawImage(QRectF(rect()),
                      QImage(picture.pixels.data(), static_cast<int>(picture.width),
                             static_cast<int>(picture.height), QImage::Format_RGBX8888));
    painter.setRenderHint(QPainter::Antialiasing);
    paint_sketch(painter, overlay.sketch, overlay.projection);
    if (overlay.arrow) paint_arrow(painter, *overlay.arrow, devicePixelRatio());
    if (const auto gizmo = context_.session().flight().planner().gizmo(overlay.projection))
        paint_gizmo(painter, *gizmo, context_.session().flight().planner().settings(),
                    devicePixelRatio());
    if (const Session& session = context_.session(); session.sculptor().is_active()) {
        const GlobeSurface globe(session, devicePixelRatio());
        const auto place = [&](std::span<const Vec3> directions) {
            std::vector<std::optional<QPointF>> points;
            points.reserve(directions.size());
            for (const auto& pixel : globe.pixels_at(directions))
                points.push_back(
                    pixel ? std::optional(QPointF(pixel->x, pixel->y) / devicePixelRatio())
                          : std::nullopt);
            return points;
        };
        paint_overlay(painter, session.sculptor().overlay(globe.pixel_size()), place, HUGE_VAL);
    }
    if (context_.pointer().picks_by_dot() && !context_.session().view().navigator().is_watching()) {
        painter.setPen(QColor(0, 0, 0, 170));
        painter.setBrush(Qt::white);
        painter.drawEllipse(QRectF(rect()).center(), 3, 3);
    }
    hud_->paint(painter, captured_);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    hud_->arrange();
}

void Viewport::capture(bool on) {
    captured_ = on;
    last_cursor_.reset();
    held_keys_.clear();
    steer();
    update();
    if (!on) {
        lock_.release();
        releaseMouse();
        return unsetCursor();
    }
    setFocus();
    setCursor(Qt::BlankCursor);
    grabMouse(Qt::BlankCursor);
    lock_.hold(*this);
}

void Viewport::look(const QPointF& step) {
    context_.session().view().navigator().turn(Vec2(step.x(), step.y()) * devicePixelRatio());
    live_.redraw();
}

std::optional<Vec2> Viewport::cursor_pixel() const {
    if (!underMouse()) return std::nullopt;
    const QPoint at = mapFromGlobal(QCursor::pos());
    return Vec2(at.x(), at.y()) * devicePixelRatio();
}

bool Viewport::cancel() {
    if (context_.pointer().cancel()) return true;
    if (!captured_) return false;
    capture(false);
    return true;
}

Vec2 Viewport::aim(const QMouseEvent& event) const {
    const QPointF at = event.position() * devicePixelRatio();
    return {at.x(), at.y()};
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    follow_session();
    if (flying_ && !captured_) return capture(true);
    context_.pointer().fine = event->modifiers().testFlag(Qt::ShiftModifier);
    const bool slides =
        event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
    if (captured_ && event->button() != Qt::LeftButton) return;
    context_.attempt([&] {
        context_.pointer().press(aim(*event), slides && !captured_ ? Pointer::Button::pan
                                              : event->button() == Qt::LeftButton
                                                  ? Pointer::Button::select
                                                  : Pointer::Button::turn);
    });
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    follow_session();
    if (!captured_) {
        context_.pointer().fine = event->modifiers().testFlag(Qt::ShiftModifier);
        context_.attempt([&] { context_.pointer().move(aim(*event)); });
        if (live_.follow_cursor()) update();
        return;
    }
    if (lock_.is_holding()) return;
    // The cursor is put back before it leaves. That jump, whenever it is reported, is no movement.
    const QPointF step = event->position() - last_cursor_.value_or(event->position());
    const double leash = std::min(width(), height()) / 3.0;
    last_cursor_ = event->position();
    if (QLineF({}, step).length() < 0.8 * leash) look(step);
    if (QLineF(rect().center(), event->position()).length() > leash)
        QCursor::setPos(mapToGlobal(rect().center()));
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
    follow_session();
    context_.pointer().release();
    live_.redraw();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    follow_session();
    if (event->button() == Qt::LeftButton)
        context_.attempt([&] { context_.pointer().double_click(aim(*event)); });
}

void Viewport::wheelEvent(QWheelEvent* event) {
    follow_session();
    context_.pointer().fine = event->modifiers().testFlag(Qt::ShiftModifier);
    const QPointF at = event->position() * devicePixelRatio();
    context_.attempt(
        [&] { context_.pointer().wheel({at.x(), at.y()}, event->angleDelta().y() / 120.0); });
    update();
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    follow_session();
    context_.session().sculptor().move(std::nullopt);
    update();
    if (!context_.pointer().picks_by_dot()) context_.session().view().hover(std::nullopt);
}

void Viewport::steer() {
    steer_by_keys(context_.session(), [&](const std::string& name) {
        return held_keys_.contains(commands_[name]->shortcut()[0].key());
    });
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    const auto is_pressed = [&](const std::string& name) {
        return commands_[name]->shortcut()[0].key() == event->key();
    };
    if (nudge_by_key(context_, is_pressed, event->modifiers().testFlag(Qt::ShiftModifier))) return;
    if (event->key() != 0) held_keys_.insert(event->key());
    steer();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) held_keys_.erase(event->key());
    steer();
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
    capture(false);
}

}  // namespace nebula::editor
