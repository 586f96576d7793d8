#pragma once

#include "editing/edits/body_edits.h"
#include "editing/session.h"
#include "editing/study/sketch.h"

namespace nebula {

/// In pixels from the picture's top left corner. Nothing for a point behind the camera.
std::optional<Vec2> pixel_at(const Camera& camera, const Vec3& point);

/// A unit vector in the world.
Vec3 ray_at(const Camera& camera, const Vec2& at);

/// The selected body's velocity, relative to its primary, on screen.
struct VelocityArrow {
    Vec2 tail{0};
    Vec2 tip{0};
    bool lit = false;  ///< The cursor is on its tip, or holds it.
};

/// What the mouse does in the picture: it picks, drags a body or its velocity, works on the ground,
/// and moves the camera. Places are in the camera's pixels, from the top left corner.
class Pointer {
public:
    enum class Button { select, turn, pan };

    /// The session must outlive it.
    explicit Pointer(Session& session) : session_(session) {}

    /// The screen's pixels to one of the layout's, by which all reaches grow.
    double scale = 1;

    /// While it is true, the planner's handles do a tenth as much.
    bool fine = false;

    /// With a tool in hand, a drag measures a distance, or makes a body and throws it.
    enum class Tool { none, ruler, thrower };
    Tool tool() const { return tool_; }
    /// Throws InputError for a lone planet.
    void take(Tool tool);

    void press(const Vec2& at, Button button);
    /// It zooms, or over the planner's handles nudges.
    void wheel(const Vec2& at, double notches);

    /// Throws InputError if a dragged body cannot go there.
    void move(const Vec2& at);
    void release();
    void double_click(const Vec2& at);

    /// Flies down to the ground that is there. Throws InputError if there is none.
    void land_at(const Vec2& at);

    /// Whether clicks pick what is at the picture's center, wherever the cursor is.
    bool picks_by_dot() const;

    /// Then the camera may move a body onto the dot, so call this for each picture.
    void hover_at_dot();

    /// Returns whether anything was being dragged.
    bool cancel();

    /// The body that is there, by its number in the file.
    std::optional<std::size_t> body_at(const Vec2& at) const;

    /// Nothing without a selected body that can move, or while that fills the picture.
    std::optional<VelocityArrow> arrow() const;

    /// All that is drawn over the picture but handles.
    Sketch sketch() const;
    /// The marker of a path that is there.
    std::optional<PathMarker> marker_at(const Vec2& at) const {
        return marker_near(session_, at, 9 * scale);
    }

private:
    enum class Grip { none, turn, pan, body, arrow, ground, tool };

    struct RulerEnd {
        Names from;  ///< The body that it moves with, if any.
        Vec3 offset{0};
    };

    /// The selected body, and the time over which its arrow shows its travel.
    struct Handle {
        std::size_t body = 0;
        State state;
        Vec3 velocity{0};  ///< Relative to its primary.
        double time = 1;
    };

    Vec2 aim(const Vec2& cursor) const;
    std::optional<Handle> handle() const;
    Vec3 dragged(const Vec3& point, const Vec2& at) const;

    double arrow_time(const Vec3& at, double usual_speed) const;
    void press_in_planner(const Vec2& at, Button button);

    // pointer_tools.cpp
    Vec3 level_place(const Vec2& at) const;
    RulerEnd end_at(const Vec2& at) const;
    void begin_throw(const Vec2& at);
    void aim_throw(const Vec2& at);

    Session& session_;
    Grip grip_ = Grip::none;
    bool moved_ = false;
    std::optional<Selection> on_click_;  ///< What is selected if the press turns out to be a click.
    Vec2 pressed_{0};
    Vec2 last_{-1e9};
    std::optional<Handle> held_;
    System start_;  ///< As it was when the drag began.

    Tool tool_ = Tool::none;
    std::optional<std::array<RulerEnd, 2>> ruler_;
    NewBody thrown_;  ///< Its state is relative to the next.
    std::string thrown_from_;
};

}  // namespace nebula
