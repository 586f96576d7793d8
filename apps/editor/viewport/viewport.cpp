#include "editor/viewport/viewport.h"

#include <QMouseEvent>
#include <QPainter>

#include "editing/sculpt/globe_surface.h"
#include "editor/viewport/handles.h"
#include "editor/viewport/sketch_painter.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {

Viewport::Viewport(EditorContext& context, Commands& commands)
    : context_(context), commands_(commands), hud_(new Hud(context, commands, this)) {
    setObjectName("viewport");
    setMinimumSize(320, 200);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const auto& [name, text, key] : {std::tuple{"forward", "Fly forward", "W"},
                                          {"back", "Fly back", "S"},
                                          {"left", "Fly left", "A"},
                                          {"right", "Fly right", "D"},
                                          {"up", "Fly up", "Space"},
                                          {"down", "Fly down", "C"},
                                          {"roll_left", "Roll left", "Q"},
                                          {"roll_right", "Roll right", "E"},
                                          {"nudge_0", "Nudge prograde", "Up"},
                                          {"nudge_0_back", "Nudge retrograde", "Down"},
                                          {"nudge_1", "Nudge normal", "PgUp"},
                                          {"nudge_1_back", "Nudge against the normal", "PgDown"},
                                          {"nudge_2", "Nudge outward", "Home"},
                                          {"nudge_2_back", "Nudge inward", "End"},
                                          {"nudge_3", "Nudge the node later", "Right"},
                                          {"nudge_3_back", "Nudge the node earlier", "Left"}})
        commands.add_held(name, text, key);
    set_quality(std::nullopt);
    follow_session();
}

void Viewport::set_quality(std::optional<Quality> quality) {
    render_thread_ = std::make_unique<RenderThread>(quality, context_.host());
    picture_.ticket = awaited_ = 0;
    outdated_ = true;
}

void Viewport::follow_session() {
    Session& session = context_.session();
    const QSize pixels =
        (size() * devicePixelRatio()).boundedTo(QSize(max_picture_size, max_picture_size));
    if (session.view().navigator().camera().size() != Vec2(pixels.width(), pixels.height())) {
        session.view().navigator().resize(static_cast<std::size_t>(pixels.width()),
                                          static_cast<std::size_t>(pixels.height()));
        outdated_ = true;
    }
    if (generation_ != context_.generation()) pointer_ = std::make_unique<Pointer>(session);
    // The first overview has to wait for the window to have its size.
    if (isVisible() && std::exchange(generation_, context_.generation()) != context_.generation())
        session.view().overview(true);
    pointer_->scale = devicePixelRatio();
    // The planner's keys come here.
    if (!std::exchange(planning_, session.flight().is_planning()) && planning_) setFocus();
    const bool flying = session.view().navigator().is_flying();
    if (std::exchange(flying_, flying) != flying)
        capture(flying && !session.view().navigator().is_watching());
}

void Viewport::advance(double seconds) {
    follow_session();
    if (!isVisible()) return;
    Session& session = context_.session();
    context_.attempt([&] { outdated_ = session.update(seconds) || outdated_; });
    if (auto drawn = render_thread_->take()) {
        hud_->count_frame(*drawn);
        if (drawn->shortfalls != picture_.shortfalls && !drawn->shortfalls.empty())
            context_.notify({sentence(drawn->shortfalls.front()), true});
        picture_ = std::move(*drawn);
        if (picture_.ticket == awaited_) {
            arrow_ = awaited_arrow_;
            sketch_ = awaited_sketch_;
            projection_ = awaited_projection_;
        }
        update();
    }
    // Views that could not be drawn in time are not even made.
    if (!outdated_ || picture_.ticket != awaited_) return;
    outdated_ = false;
    pointer_->hover_at_dot();
    awaited_arrow_ = pointer_->arrow();
    awaited_sketch_ = pointer_->sketch();
    awaited_projection_ = session.view().projection(devicePixelRatio());
    awaited_ = render_thread_->show(session.view().compose());
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (picture_.pixels.empty()) {
        painter.fillRect(rect(), QColor(0x05060a));
        painter.setPen(QColor(picture_.failure.empty() ? theme::dim : theme::warning));
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         picture_.failure.empty() ? "Drawing…" : sentence(picture_.failure));
        return;
    }
    painter.drawImage(QRectF(rect()),
                      QImage(reinterpret_cast<const uchar*>(picture_.pixels.data()),
                             static_cast<int>(picture_.width), static_cast<int>(picture_.height),
                             QImage::Format_RGB32));
    painter.setRenderHint(QPainter::Antialiasing);
    paint_sketch(painter, sketch_, projection_);
    if (arrow_) paint_arrow(painter, *arrow_, devicePixelRatio());
    if (const auto gizmo = context_.session().flight().planner().gizmo(projection_))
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
    if (pointer_->picks_by_dot() && !context_.session().view().navigator().is_watching()) {
        painter.setPen(QColor(0, 0, 0, 170));
        painter.setBrush(Qt::white);
        painter.drawEllipse(QRectF(rect()).center(), 3, 3);
    }
    hud_->paint(painter, captured_, pointer_->tool());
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
    outdated_ = true;
}

void Viewport::land() {
    follow_session();
    const QPointF at = QPointF(underMouse() ? mapFromGlobal(QCursor::pos()) : rect().center()) *
                       devicePixelRatio();
    pointer_->land_at({at.x(), at.y()});
}

void Viewport::take(Pointer::Tool tool) {
    follow_session();
    context_.attempt([&] { pointer_->take(tool); });
    setFocus();
}

bool Viewport::cancel() {
    if (pointer_->cancel()) return true;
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
    pointer_->fine = event->modifiers().testFlag(Qt::ShiftModifier);
    const bool slides =
        event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
    if (captured_ && event->button() != Qt::LeftButton) return;
    context_.attempt([&] {
        pointer_->press(aim(*event), slides && !captured_                ? Pointer::Button::pan
                                     : event->button() == Qt::LeftButton ? Pointer::Button::select
                                                                         : Pointer::Button::turn);
    });
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    follow_session();
    if (!captured_) {
        pointer_->fine = event->modifiers().testFlag(Qt::ShiftModifier);
        context_.attempt([&] { pointer_->move(aim(*event)); });
        // A marker's numbers need no new picture.
        if (!outdated_ && picture_.ticket == awaited_) {
            const bool had_notes = !sketch_.notes.empty();
            sketch_ = awaited_sketch_ = pointer_->sketch();
            if (had_notes || !sketch_.notes.empty()) update();
        }
        if (context_.session().flight().is_planning() || context_.session().sculptor().is_active())
            update();
        const auto arrow = pointer_->arrow();
        if (arrow && arrow_ && std::exchange(arrow_->lit, arrow->lit) != arrow->lit) update();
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
    pointer_->release();
    outdated_ = true;
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    follow_session();
    if (event->button() == Qt::LeftButton)
        context_.attempt([&] { pointer_->double_click(aim(*event)); });
}

void Viewport::wheelEvent(QWheelEvent* event) {
    follow_session();
    pointer_->fine = event->modifiers().testFlag(Qt::ShiftModifier);
    const QPointF at = event->position() * devicePixelRatio();
    context_.attempt([&] { pointer_->wheel({at.x(), at.y()}, event->angleDelta().y() / 120.0); });
    update();
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    follow_session();
    context_.session().sculptor().move(std::nullopt);
    update();
    if (!pointer_->picks_by_dot()) context_.session().view().hover(std::nullopt);
}

void Viewport::steer() {
    const auto axis = [&](const char* less, const char* more) {
        const auto is_held = [&](const char* name) {
            return held_keys_.contains(commands_[name]->shortcut()[0].key());
        };
        return (is_held(more) ? 1.0 : 0.0) - (is_held(less) ? 1.0 : 0.0);
    };
    context_.session().view().navigator().steer(
        {axis("left", "right"), axis("down", "up"), axis("forward", "back")},
        axis("roll_right", "roll_left"));
}

bool Viewport::nudge(const QKeyEvent& event) {
    const FlightControl& flight = context_.session().flight();
    for (int i = 0; i < 8 && flight.is_planning() && flight.planner().settings().keyboard; ++i) {
        const std::string name = "nudge_" + std::to_string(i / 2) + (i % 2 == 0 ? "" : "_back");
        if (commands_[name.c_str()]->shortcut()[0].key() != event.key()) continue;
        return context_.plan([&](Planner& planner) {
            planner.nudge(i < 6 ? std::optional(i / 2) : std::nullopt, i % 2 == 0 ? 1 : -1,
                          event.modifiers().testFlag(Qt::ShiftModifier));
        });
    }
    return false;
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (nudge(*event)) return;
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
