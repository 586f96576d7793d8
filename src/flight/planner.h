#pragma once

#include "flight/gizmo.h"
#include "flight/planner_settings.h"
#include "prediction/course.h"

namespace nebula {

/// Makes one maneuver from a host's keys and mouse. It draws nothing and runs no clock: the host
/// pauses while it is open, draws gizmo() and a course for with_maneuver(), and adds the result to
/// its plan. Functions that move the node throw InputError if there is no such point, and it stays
/// where it was.
class Planner {
public:
    enum class Stage { idle, axes_shown, axis_held, node_held };
    enum class Key { open, apoapsis, periapsis, pick, execute, cancel };
    enum class Node { now, apoapsis, periapsis, point };

    struct Result {
        ManeuverSettings maneuver;
        std::optional<std::size_t> before;    ///< The number of the maneuver that it goes before.
        double time = 0;                      ///< Of its node.
        std::optional<std::size_t> replaces;  ///< The number of the one that was reopened.
    };

    const PlannerSettings& settings() const { return settings_; }

    /// In a new frame, the change of velocity stays what it is.
    void set_settings(const PlannerSettings& settings);

    Stage stage() const { return stage_; }

    // Input. Each returns whether the event was used, which it never is while that device is
    // switched off.
    bool press(Key key, const Simulation& simulation, std::optional<std::size_t> ship);
    bool mouse_down(const Vec2& at, const Projection& projection);
    /// With `fine`, this and a nudge do a tenth as much.
    bool mouse_move(const Vec2& at, const Projection& projection, bool fine = false);
    /// Over a handle or the node, it nudges that.
    bool wheel(const Vec2& at, const Projection& projection, double notches, bool fine = false);
    bool mouse_up();

    // The same as commands, which always work.
    void open(const Simulation& simulation, std::size_t ship);
    /// For a maneuver that the ship has yet to make. Those after it stay in its plan.
    void reopen(const Simulation& simulation, std::size_t ship, std::size_t number);
    void execute();
    void cancel();

    /// Apsides are the next after the ship's plan. The periapsis is that of an encounter if one
    /// comes first, and the other if it is there already. For a point, the mouse then picks it.
    void place(Node node);
    void place_at(double time);
    void set_orbits(std::int64_t orbits);
    void set_delta_v(const Vec3& delta_v);
    void set_acceleration(std::optional<double> acceleration);

    /// The body that it is measured from. With none, that is the one that the ship then orbits.
    void set_reference(const std::optional<std::string>& body);
    /// A small step along an axis, or with none along the path.
    void nudge(std::optional<int> axis, double steps, bool fine = false);

    /// The body that the user aims at, and the one that a course should be plotted for: another
    /// while the node is shown beside that.
    void set_target(const std::optional<std::string>& body) { target_ = body; }
    std::optional<std::string> aimed_at() const { return spot_.beside ? spot_.beside : target_; }
    /// Whether the node is on a pass of that body, so that the approach is this pass and no later
    /// one.
    bool is_at_target() const {
        return spot_.beside || (node_ == Node::periapsis && target_ && spot_.reference == target_);
    }
    /// Takes the latest course with the maneuver, to slow down as that nears its target.
    void heed(const Course& course);

    // While it is open.
    /// The body beside which the node is shown, if that is not the one that its path goes around.
    const std::optional<std::string>& beside() const { return spot_.beside; }
    /// Rises when the node leaps, as against sliding.
    std::uint64_t leaps() const { return leaps_; }
    bool is_reopened() const { return replaced_.has_value(); }
    Node node() const { return node_; }
    bool is_picking() const { return picking_; }
    double node_time() const { return spot_.time; }
    const Vec3& node_place() const { return spot_.shown_at; }
    const ManeuverSettings& maneuver() const { return maneuver_; }
    Vec3 delta_v() const { return std::get<Vec3>(maneuver_.delta_v); }

    std::optional<Gizmo> gizmo(const Projection& projection) const;

    /// The system as it was opened, with the maneuver in its plan under this number.
    System with_maneuver() const;
    static constexpr std::size_t own_number = SIZE_MAX;

    /// Rises whenever with_maneuver() changes.
    std::uint64_t version() const { return version_; }

    /// What was executed, once.
    std::optional<Result> take_result() { return std::exchange(result_, std::nullopt); }

private:
    /// The node, as it was found.
    struct Spot {
        double time = 0;
        Vec3 shown_at{0};  ///< On the course as that is drawn, around where its center is now.
        State relative;
        double circular_speed = 0;
        std::optional<std::size_t> before;
        std::optional<std::string> beside;
        std::optional<std::string> reference;
        double mu = 0;
        double widest = 0;  ///< A drag slows down no further once the orbit is this large.
    };

    struct PathSpot {
        double time = 0;
        Vec2 pixel{0};
    };

    void take_system(const Simulation& simulation, std::size_t ship);
    void plot_without_maneuver();
    ManeuverReport fly_to_node(Simulation& run) const;
    /// One that `slides` stays beside the body that it was shown beside.
    void move_node(Node node, const ManeuverSettings& maneuver, bool slides = false);
    void slide_to(double time);
    bool place_at_encounter();
    double most_for_a_pixel(const Vec3& change, int axis, double dragged) const;
    void push(int axis, double from_pixel, double to_pixel, double view_height, bool fine);
    void slide_along(const Vec2& at, const Projection& projection, bool fine);
    ManeuverSettings timed() const;
    Vec3 origin_of(const Course::Leg& leg) const;
    glm::dmat3 axes_in(ManeuverFrame frame, const State& relative) const;
    Vec3 reference_pole() const;
    std::array<Vec2, 3> screen_axes(const Projection& projection) const;
    std::optional<Gizmo::Handle> handle_at(const Vec2& at, const Projection& projection) const;
    bool is_on_node(const Vec2& at, const Projection& projection) const;
    std::optional<PathSpot> point_at(const Vec2& at, const Projection& projection,
                                     double reach) const;

    PlannerSettings settings_;
    Stage stage_ = Stage::idle;
    System system_;
    std::size_t ship_ = 0;
    Course course_;  ///< Without the maneuver, and without those after one that was reopened.
    std::optional<std::size_t> replaced_;
    std::optional<std::size_t> follower_;  ///< The ship's next maneuver after that one.
    std::optional<std::string> chosen_reference_;
    std::optional<std::string> target_;
    std::optional<Course::Aim::Approach> approach_;
    ManeuverSettings maneuver_;
    Node node_ = Node::now;
    Spot spot_;
    bool picking_ = false;
    std::optional<Vec2> candidate_;
    std::optional<Gizmo::Handle> lit_;

    Vec2 grabbed_at_{0};
    Vec2 drag_axis_{0};
    double dragged_ = 0;  ///< So far: in pixels, or for the node the time that was under the mouse.
    ManeuverSettings grabbed_;
    Node grabbed_node_ = Node::now;
    bool node_lit_ = false;

    std::uint64_t version_ = 0;
    std::uint64_t leaps_ = 0;
    std::optional<Result> result_;
};

}  // namespace nebula
