#pragma once

#include "editing/view/render_thread.h"
#include "workbench/workbench.h"

namespace nebula {

/// Keeps the session moving and drawn, and holds what is laid over each picture as of that picture.
class LivePicture {
public:
    /// The workbench must outlive it.
    explicit LivePicture(Workbench& bench) : bench_(bench) { set_quality(std::nullopt); }

    /// With none, it suits the driver.
    void set_quality(std::optional<Quality> quality);
    std::optional<Quality> quality() const { return quality_; }

    /// `scale` is the picture's pixels to one of the layout's. A new session gets its first
    /// overview here, once there is a size that it can be shown at.
    void fit(const Vec2& pixels, double scale, bool is_shown);

    /// Moves the session on by so many seconds, and has it drawn if it looks different. Returns
    /// whether a new picture has come.
    bool advance(double seconds);
    void redraw() { outdated_ = true; }

    /// After the cursor has moved. Returns whether what lies over the picture looks different.
    bool follow_cursor();

    /// Whether the picture is the session's view, in full detail.
    bool is_calm() const { return !outdated_ && !render_thread_->is_busy(); }

    struct Overlay {
        std::optional<VelocityArrow> arrow;
        Sketch sketch;
        Projection projection;
    };
    const RenderThread::Picture& picture() const { return picture_; }
    const Overlay& overlay() const { return overlay_; }

private:
    Workbench& bench_;
    std::uint64_t generation_ = 0;
    std::optional<Quality> quality_;
    std::unique_ptr<RenderThread> render_thread_;
    RenderThread::Picture picture_;
    Overlay overlay_;
    std::uint64_t awaited_ = 0;  ///< The ticket of the last view that was sent.
    Overlay awaited_overlay_;
    bool outdated_ = true;
};

/// Where a place of a sketch is, in the layout's pixels. Nothing far off the screen, where dashes
/// would take for ever.
std::optional<Vec2> sketched_pixel(const Projection& projection, const Vec3& place);

}  // namespace nebula
