#include "editor/viewport/hud.h"

#include <QPainter>

#include "editor/widgets/theme.h"
#include "workbench/panels/hud_text.h"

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
    notice_text_->setText(qt(notice.text));
    notice_text_->setStyleSheet(notice.is_error ? "color: " + QColor(theme::warning).name()
                                                : QString());
    notice_button_->setText(qt(notice.button));
    notice_button_->setVisible(!notice.button.empty());
    notice_card_->show();
    arrange();
}

void Hud::tick() {
    if (notice_generation_ != context_.generation() || !notice_.holds() ||
        (notice_age_.hasExpired(notice_.lifetime().count()) && !notice_card_->underMouse()))
        notice_card_->hide();
    context_.keep_hints();
    const QString text = qt(hint_text(context_.session(), commands_.keys()));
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
    painter.drawText(box.adjusted(8, 4, 0, 0),
                     qt(frame_rate_text(static_cast<std::size_t>(in_last_second),
                                        frames_.back().drawing, quality_)));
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

void Hud::paint(QPainter& painter, bool captured) const {
    if (shows_frame_rate_ && !frames_.empty()) paint_frame_rate(painter);
    const Session& session = context_.session();
    if (session.view().navigator().walker()) paint_whereabouts(painter);
    QString line = qt(controls_text(context_, captured, commands_.keys()));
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
