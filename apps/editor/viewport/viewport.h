#pragma once

#include <set>

#include "editor/commands.h"
#include "editor/editor_context.h"
#include "editor/viewport/hud.h"
#include "platform/qt/pointer_lock.h"

namespace nebula::editor {

/// Shows the render thread's pictures, and passes the mouse and the flying keys on.
class Viewport : public QWidget {
public:
    Viewport(EditorContext& context, Commands& commands);

    /// Moves the session on by so many seconds, and has it drawn if it looks different.
    void advance(double seconds);

    /// In the picture's pixels, if it is over that.
    std::optional<Vec2> cursor_pixel() const;

    /// Lets go of a drag or of the cursor. Returns whether there was either.
    bool cancel();

    bool is_calm() const { return live_.is_calm(); }
    LivePicture& live_picture() { return live_; }
    const RenderThread::Picture& picture() const { return live_.picture(); }
    const Pointer& pointer() const { return context_.pointer(); }
    Hud& hud() { return *hud_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void follow_session();
    void capture(bool on);
    void look(const QPointF& step);
    void steer();
    Vec2 aim(const QMouseEvent& event) const;

    EditorContext& context_;
    Commands& commands_;
    LivePicture live_;
    bool flying_ = false;
    bool planning_ = false;
    bool captured_ = false;
    std::optional<QPointF> last_cursor_;
    PointerLock lock_{[this](const QPointF& step) { look(step); }};
    std::set<int> held_keys_;
    Hud* hud_;
};

}  // namespace nebula::editor
