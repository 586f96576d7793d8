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
    enum class Stage { idle, axes_shown, axis_held };
    enum class Key { open, apoapsis, periapsis, pick, execute, cancel };
    enum class Node { now, apoapsis, periapsis, point };

    struct Result {
        ManeuverSettings maneuver;
        std::optional<std::size_t> before;  ///< The number of the maneuver that it goes before.
        double time = 0;                    ///< Of its node.
    };

    const PlannerSettings& settings() const { return settings_; }

    /// In a new frame, the change of velocity stays what it is.
    void set_settings(const PlannerSettings& settings);

    Stage stage() const { return stage_; }

    // Input. Each returns whether the event was used, which it never is while that device is
    // switched off.
    bool press(Key key, const Simulation& simulation, std::optional<std::size_t> ship);
    bool mouse_down(const Vec2& at, const Projection& projection);
    bool mouse_move(const Vec2& at, const Projection& projection);
    bool mouse_up();

    // The same as commands, which always work.
    void open(const Simulation& simulation, std::size_t ship);
    void execute();
    void cancel();

    /// Apsides are the next after the ship's plan. For a point, the mouse then picks it.
    void place(Node node);
    void place_at(double time);
    void set_orbits(std::int64_t orbits);
    void set_delta_v(const Vec3& delta_v);
    void set_acceleration(std::optional<double> acceleration);

    // While it is open.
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
    };

    void move_node(Node node, const ManeuverSettings& maneuver);
    ManeuverSettings timed() const;
    Vec3 origin_of(const Course::Leg& leg) const;
    glm::dmat3 axes_in(ManeuverFrame frame, const State& relative) const;
    std::array<Vec2, 3> screen_axes(const Projection& projection) const;
    std::optional<Gizmo::Handle> handle_at(const Vec2& at, const Projection& projection) const;
    std::optional<std::pair<double, Vec2>> point_at(const Vec2& at,
                                                    const Projection& projection) const;

    PlannerSettings settings_;
    Stage stage_ = Stage::idle;
    System system_;
    std::size_t ship_ = 0;
    Course course_;  ///< Without the maneuver.
    ManeuverSettings maneuver_;
    Node node_ = Node::now;
    Spot spot_;
    bool picking_ = false;
    std::optional<Vec2> candidate_;
    std::optional<Gizmo::Handle> lit_;

    Vec2 grabbed_at_{0};
    Vec2 drag_axis_{0};
    Vec3 grabbed_delta_v_{0};

    std::uint64_t version_ = 0;
    std::optional<Result> result_;
};

}  // namespace nebula
