#pragma once

#include <deque>

#include <QElapsedTimer>

#include "editing/view/pointer.h"
#include "editing/view/render_thread.h"
#include "editor/commands.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// What lies over the picture: notices, the first run's hints, the camera's keys and the frame
/// rate.
class Hud : public QObject {
public:
    Hud(EditorContext& context, const Commands& commands, QWidget* viewport);

    void notify(const Notice& notice);
    void tick();
    void arrange();

    void show_frame_rate(bool on);
    bool shows_frame_rate() const { return shows_frame_rate_; }
    void count_frame(const RenderThread::Picture& picture);

    void paint(QPainter& painter, bool captured) const;

private:
    void paint_whereabouts(QPainter& painter) const;
    void paint_frame_rate(QPainter& painter) const;

    EditorContext& context_;
    const Commands& commands_;
    QWidget* viewport_;

    Notice notice_;
    QElapsedTimer notice_age_;
    std::uint64_t notice_generation_ =
        0;  ///< The context's, since a notice is about what was open.
    QFrame* notice_card_;
    QLabel* notice_text_;
    QPushButton* notice_button_;
    QFrame* hint_card_;
    QLabel* hint_text_;

    struct FrameTime {
        qint64 shown_at = 0;  ///< In milliseconds.
        double drawing = 0;
    };
    bool shows_frame_rate_ = false;
    QElapsedTimer clock_;
    std::deque<FrameTime> frames_;
    Quality quality_ = Quality::low;
};

}  // namespace nebula::editor
