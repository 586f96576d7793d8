#pragma once

#include "editing/play/player.h"
#include "editing/study/study.h"
#include "editing/view/live_looks.h"
#include "editing/view/navigator.h"
#include "flight/gizmo.h"
#include "staging/facing.h"
#include "staging/scene_appearance.h"
#include "staging/visit.h"

namespace nebula {

struct ViewOptions {
    bool wireframe = false;
    bool flat = false;
    bool labels = true;
    bool habitable_zone = false;
    bool enlarged = true;     ///< In the overview, bodies that would be too small to see.
    bool center_dot = false;  ///< Clicks pick at the picture's center, as they do in flight.
};

/// What the picture shows of the maneuver that is being planned.
struct PlanPreview {
    std::string ship;
    std::shared_ptr<const Course> course;  ///< Null while there is nothing to show.
    Color color;
    double from = 0;  ///< The time from which it differs from the forecast.
    std::optional<Course::Aim> aim;
};

/// What a session shows, and from where. Bodies are numbered as in the file.
class SessionView {
public:
    /// All must outlive it.
    SessionView(const Project& project, const Player& player, const Study& study,
                const LiveLooks& looks, const Selection& selection, ChangeSignal& changes,
                Hints& hints);

    Navigator& navigator() { return navigator_; }
    const Navigator& navigator() const { return navigator_; }
    /// The camera, for handles. `scale` is its pixels to one of the layout's.
    Projection projection(double scale = 1) const;

    void overview(bool at_once = false, Navigator::From from = Navigator::From::slant);
    /// Brings a body into view with its orbit: around its planet, or in the overview.
    void reveal(std::size_t body);
    /// Brings two places into view, as they are now.
    void reveal(const Vec3& first, const Vec3& second);
    /// From so many times as far as would fill the picture.
    void follow(std::size_t body, bool at_once = false, double room = 1);
    /// Circles a body, or with none the origin, from a given place.
    void go_to(std::optional<std::size_t> body, const Navigator::Pose& pose);
    /// The same from the present side, and so far away.
    void look_at(std::size_t body, double distance);
    /// Ends a flight without moving the camera, which then goes along with a living body.
    void circle_from_here(std::size_t body);
    void toggle_flight();
    /// Flies down to the ground along a ray from the camera, or else to that of the followed or the
    /// selected body, and walks there. Throws InputError if there is none.
    void land(const Vec3& ray);
    /// Flies down to a body, and walks on from there.
    void stand_at(std::size_t body, const Visit& visit);
    /// Stands on a body where an event is best seen, or at `place`, and keeps it in view. That
    /// waits for the clock to get to its time. The bodies are numbered as in the player's
    /// simulation.
    void watch(std::size_t ground, const SkyEvent& event, const std::optional<Vec3>& place);
    const SkyLights& sky_lights() const { return appearance_->sky_lights(); }
    /// Circles a body, from straight above something on it.
    void look_down_on(std::size_t body, const Sight& sight);
    /// Back to circling the body.
    void take_off();
    /// While it walks: latitude, longitude, height, compass and local time, in one line.
    std::string whereabouts() const;
    /// While it walks: longitude and latitude on the followed body.
    std::optional<Vec2> standing_place() const;
    std::optional<std::size_t> followed() const;
    void hover(std::optional<std::size_t> body);

    const ViewOptions& options() const { return options_; }
    void set_options(const ViewOptions& options);

    /// For the renderer. The bodies' ids are their numbers in the player's simulation.
    View compose() const;
    /// Those of them that are alive, as large as they are drawn.
    std::vector<DrawnBody> visible_bodies() const;
    Color color_of_body(std::size_t body) const;
    /// Where a path's center is now. Nothing if part of it is gone.
    std::optional<Vec3> place_of(const Names& center) const;
    /// Whether paths are drawn as they are seen from a frame that turns with a pair.
    bool is_turning() const { return frame_ && !plan_; }

    // For the session and its flight control.

    /// Nothing while the planner is closed.
    void show_plan(std::optional<PlanPreview> plan) { plan_ = std::move(plan); }
    /// The selected body's clouds would hide the work.
    void set_sculpting(bool sculpting) { sculpting_ = sculpting; }
    /// After the simulation has been replaced, or the looks have.
    void renew_appearance();
    /// After the project has changed.
    void follow_edit(const Revision& before);
    /// After an edit that would leave the camera in a body, or at a scale that shows nothing.
    void reframe(const System& before, bool dragging);
    /// Moves the camera on, and returns whether it has moved.
    bool update(double seconds);

private:
    const Revision& now() const { return project_.now(); }
    const Simulation& simulation() const { return player_.simulation(); }
    std::vector<DrawnBody> drawn_bodies() const;
    std::optional<DrawnBody> camera_center();
    double explosion_time() const;  ///< Some seconds of play, at the least.
    bool is_surveying() const { return !followed_ && !navigator_.is_flying(); }
    bool enlarges() const { return is_surveying() && options_.enlarged && !plan_; }
    void add_forecast(View& view) const;
    void add_traces(View& view) const;
    void turn_with_pair();
    /// Toward the nearest star, or else what stands in for one.
    Vec3 light_on(const DrawnBody& body, const View& lit) const;
    const DrawnBody* walked_body(const View& view) const;
    View sky_of(std::size_t ground) const;
    void keep_tracking();
    void begin_watching();

    const Project& project_;
    const Player& player_;
    const Study& study_;
    const LiveLooks& looks_;
    const Selection& selection_;
    ChangeSignal& changes_;
    Hints& hints_;

    Navigator navigator_;
    ViewOptions options_;
    std::optional<std::size_t> hovered_;
    std::optional<std::string> followed_;
    std::optional<SceneAppearance> appearance_;
    std::optional<PlanPreview> plan_;
    bool sculpting_ = false;
    std::optional<glm::dmat3> frame_;  ///< The turning frame's axes, as of the last update.
    struct Watch {
        std::size_t ground = 0;
        SkyEvent event;
        std::optional<Vec3> place;
    };
    std::optional<Watch> awaited_;
    Outlook outlook_;  ///< Of a walker that tracks.
};

}  // namespace nebula
