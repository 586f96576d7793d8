#include "editor/viewport/hud.h"

#include <QPainter>

#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

constexpr std::size_t graph_frames = 90;

QFrame* make_card(QWidget* parent, const char* name, std::initializer_list<QWidget*> parts) {
    auto* card = new QFrame(parent);
    card->setObjectName(name);
    card->setProperty("role", "card");
    card->setAttribute(Qt::WA_NoMousePropagation);
    card->setLayout(make_row(parts, 8));
    card->layout()->setContentsMargins(12, 7, 7, 7);
    static_cast<QBoxLayout*>(card->layout())->setStretch(0, 1);
    card->hide();
    return card;
}

}  // namespace

Hud::Hud(EditorContext& context, const Commands& commands, QWidget* viewport)
    : QObject(viewport),
      context_(context),
      commands_(commands),
      viewport_(viewport),
      notice_text_(make_label({}, "", true)),
      notice_button_(make_button("Offer", "",
                                 [this] {
                                     notice_card_->hide();
                                     context_.attempt(std::exchange(notice_.on_click, [] {}));
                                 })),
      hint_text_(make_label({}, "", true)) {
    notice_card_ = make_card(viewport, "notice",
                             {notice_text_, notice_button_,
                              make_tool("close", "Dismiss", [this] { notice_card_->hide(); })});
    hint_card_ = make_card(viewport, "hint", {hint_text_, make_button("Skip hints", "", [this] {
                                                  context_.session().hints().done = Hints::all;
                                              })});
    clock_.start();
}

void Hud::notify(const Notice& notice) {
    notice_ = notice;
    notice_age_.start();
    notice_generation_ = context_.generation();
    notice_text_->setText(notice.text);
    notice_text_->setStyleSheet(notice.is_error ? "color: " + QColor(theme::warning).name()
                                                : QString());
    notice_button_->setText(notice.button);
    notice_button_->setVisible(!notice.button.isEmpty());
    notice_card_->show();
    arrange();
}

QString Hud::hint_text(Lesson lesson) const {
    const auto key = [&](const char* name) { return commands_.key_of(name); };
    switch (lesson) {
        case Lesson::hover:
            return "Move the cursor onto a planet in the picture. It lights up.";
        case Lesson::pick:
            return "Click a planet, in the picture or in the list on the left.";
        case Lesson::change:
            return "Change it. Drag the tip of its green arrow and watch its orbit, or "
                   "move a slider on the right.";
        case Lesson::deselect:
            return "Deselect it. Click the empty sky, or press " + key("deselect") + '.';
        case Lesson::play:
            return "Let it go. Press Play above, or " + key("play") + '.';
        case Lesson::fly:
            break;
    }
    return "Press " + key("fly") + " to fly, then hold " + key("forward") +
           " and look around with the mouse.";
}

void Hud::tick() {
    const qint64 lifetime = notice_.button.isEmpty() ? 3000 + 50 * notice_.text.size() : 20000;
    if (notice_generation_ != context_.generation() || !notice_.holds() ||
        (notice_age_.hasExpired(lifetime) && !notice_card_->underMouse()))
        notice_card_->hide();
    const Hints& hints = context_.session().hints();
    if (context_.preferences().value("hints").toUInt() != hints.done)
        context_.preferences().setValue("hints", hints.done);
    const QString text = hints.current() && context_.now().is_system() &&
                                 !context_.session().flight().selected_ship() &&
                                 !context_.now().settings().lesson
                             ? QString("%1 of %2:  ").arg(hints.done + 1).arg(Hints::all) +
                                   hint_text(*hints.current())
                             : QString();
    if (text == hint_text_->text()) return;
    hint_text_->setText(text);
    hint_card_->setVisible(!text.isEmpty());
    arrange();
}

void Hud::arrange() {
    for (const auto& [card, label] :
         {std::pair{notice_card_, notice_text_}, {hint_card_, hint_text_}}) {
        const int extras =
            card == hint_card_
                ? 130
                : 70 + (notice_button_->isHidden() ? 0 : notice_button_->sizeHint().width());
        const int width = std::min({label->fontMetrics().size(0, label->text()).width() + extras,
                                    viewport_->width() - 24, 620});
        card->layout()->invalidate();
        card->resize(width, card->heightForWidth(width));
        card->move((viewport_->width() - width) / 2,
                   card == notice_card_ ? 12 : viewport_->height() - card->height() - 28);
    }
}

void Hud::show_frame_rate(bool on) {
    shows_frame_rate_ = on;
    viewport_->update();
}

void Hud::count_frame(const RenderThread::Picture& picture) {
    frames_.push_back({clock_.elapsed(), picture.milliseconds});
    if (frames_.size() > graph_frames) frames_.pop_front();
    quality_ = picture.quality;
}

void Hud::paint_frame_rate(QPainter& painter) const {
    const QRectF box(viewport_->width() - 2.0 * graph_frames - 24, 8, 2.0 * graph_frames + 16, 80);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(21, 23, 28, 220));
    painter.drawRoundedRect(box, 4, 4);
    const double top =
        std::clamp(std::ranges::max(frames_, {}, &FrameTime::drawing).drawing, 20.0, 200.0);
    for (std::size_t i = 0; i < frames_.size(); ++i) {
        const double height = 36 * std::min(frames_[i].drawing / top, 1.0);
        painter.fillRect(QRectF(box.left() + 8 + 2.0 * static_cast<double>(i),
                                box.bottom() - 6 - height, 1.5, height),
                         QColor(frames_[i].drawing > 34 ? theme::warning : theme::accent));
    }
    const auto in_last_second = std::ranges::count_if(frames_, [&](const FrameTime& frame) {
        return frame.shown_at > frames_.back().shown_at - 1000;
    });
    painter.setPen(QColor(theme::text));
    painter.drawText(
        box.adjusted(8, 4, 0, 0),
        QString("%1 frames a second\n%2 ms a frame, at %3")
            .arg(in_last_second)
            .arg(frames_.back().drawing, 0, 'f', 0)
            .arg(std::array{"low", "medium", "high"}.at(static_cast<std::size_t>(quality_))));
}

void Hud::paint_whereabouts(QPainter& painter) const {
    const QString text = qt(context_.session().view().whereabouts());
    const int flags = Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap;
    const QRect box = viewport_->rect().adjusted(20, 14, -20, 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(5, 6, 10, 170));
    painter.drawRoundedRect(
        viewport_->fontMetrics().boundingRect(box, flags, text).adjusted(-10, -5, 10, 5), 4, 4);
    painter.setPen(QColor(theme::text));
    painter.drawText(box, flags, text);
}

void Hud::paint(QPainter& painter, bool captured, Pointer::Tool tool) const {
    if (shows_frame_rate_ && !frames_.empty()) paint_frame_rate(painter);
    const Session& session = context_.session();
    const auto key = [&](const char* name) { return commands_.key_of(name); };
    QString line = "Drag to turn, wheel to zoom";
    if (session.flight().is_planning()) {
        line = session.flight().planner().is_picking()
                   ? "Click the path where the node should be"
                   : QString(
                         "Drag a handle or the node, with Shift for fine  ·  %1 apoapsis, %2 "
                         "periapsis, %3 pick  ·  %4 executes, %5 cancels")
                         .arg(key("at_apoapsis"), key("at_periapsis"), key("at_point"),
                              key("execute"), key("cancel"));
    } else if (tool != Pointer::Tool::none) {
        line = (tool == Pointer::Tool::ruler
                    ? "Drag from one place or body to another  ·  "
                    : "Press where the body is to start, drag its velocity out, and let go  ·  ") +
               key("cancel") + " puts this away";
    } else if (session.view().navigator().walker()) {
        paint_whereabouts(painter);
        line = (captured ? QString("Walking at %1×  ·  %2 %3 %4 %5, %6 up, %7 down, wheel for "
                                   "speed  ·  %8 frees the cursor")
                               .arg(QString::number(session.view().navigator().pace(), 'g', 2),
                                    key("forward"), key("left"), key("back"), key("right"),
                                    key("up"), key("down"), key("cancel"))
                         : QString("Click to go on walking")) +
               "  ·  " + key("walk") + " takes off";
    } else if (captured) {
        line =
            QString(
                "Flying at %1×  ·  %2 %3 %4 %5, %6 up, %7 down, %8 %9 roll, wheel for speed  ·  ")
                .arg(QString::number(session.view().navigator().pace(), 'g', 2), key("forward"),
                     key("left"), key("back"), key("right"), key("up"), key("down"),
                     key("roll_left"), key("roll_right")) +
            key("cancel") + " frees the cursor";
    } else if (session.view().navigator().is_flying()) {
        line = "Click to go on flying  ·  " + key("fly") + " for the overview";
    } else if (context_.now().is_system()) {
        line += session.view().followed()
                    ? "  ·  Following " +
                          qt(context_.now().system().bodies[*session.view().followed()].name) +
                          ", " + key("overview") + " for the overview"
                    : ", double-click a body to go there  ·  " + key("fly") + " to fly";
    }
    const QRect box = viewport_->rect().adjusted(9, 0, -9, -6);
    line = viewport_->fontMetrics().elidedText(line, Qt::ElideRight, box.width());
    painter.fillRect(
        viewport_->fontMetrics().boundingRect(box, Qt::AlignBottom, line).adjusted(-9, -3, 9, 6),
        QColor(5, 6, 10, 170));
    painter.setPen(QColor(190, 196, 210));
    painter.drawText(box, Qt::AlignBottom, line);
    if (!session.player().playback()) return;
    // As long as Stop would take things back.
    painter.setPen(QPen(QColor(session.player().is_running() ? theme::accent : theme::warning), 4));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(viewport_->rect());
}

}  // namespace nebula::editor
