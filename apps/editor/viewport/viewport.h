#pragma once

#include <set>

#include "editing/view/pointer.h"
#include "editing/view/render_thread.h"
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

    /// With none, it suits the driver.
    void set_quality(std::optional<Quality> quality);

    /// Lands under the cursor, or with that elsewhere at the picture's center.
    void land();

    /// Lets go of a drag or of the cursor. Returns whether there was either.
    bool cancel();

    /// Whether the picture is the session's view, in full detail.
    bool is_calm() const { return !outdated_ && !render_thread_->is_busy(); }

    const RenderThread::Picture& picture() const { return picture_; }
    const Pointer& pointer() const { return *pointer_; }
    void take(Pointer::Tool tool);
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
    bool nudge(const QKeyEvent& event);
    Vec2 aim(const QMouseEvent& event) const;

    EditorContext& context_;
    Commands& commands_;
    std::uint64_t generation_ = 0;
    std::unique_ptr<Pointer> pointer_;
    std::unique_ptr<RenderThread> render_thread_;
    RenderThread::Picture picture_;
    std::uint64_t awaited_ = 0;  ///< The ticket of the last view that was sent.
    bool outdated_ = true;
    std::optional<VelocityArrow> arrow_;  ///< As of the picture.
    std::optional<VelocityArrow> awaited_arrow_;
    Sketch sketch_;
    Sketch awaited_sketch_;
    Projection projection_;
    Projection awaited_projection_;
    bool flying_ = false;
    bool planning_ = false;
    bool captured_ = false;
    std::optional<QPointF> last_cursor_;
    PointerLock lock_{[this](const QPointF& step) { look(step); }};
    std::set<int> held_keys_;
    Hud* hud_;
};

}  // namespace nebula::editor
