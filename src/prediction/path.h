#pragma once

#include <functional>
#include <vector>

#include "orbit/state.h"

namespace nebula {

struct PathPoint {
    double time = 0;
    State state;
};

/// A body's path, thinned for drawing. Points are kept where it bends, and the cubic through two
/// neighbors' positions and velocities follows it closely.
class Path {
public:
    Path(std::size_t body, std::size_t max_points, const PathPoint& start);

    std::size_t body() const { return body_; }
    const std::vector<PathPoint>& points() const { return points_; }

    /// When the points run out, the path is thinned further. Once that would spoil its shape it is
    /// full: it keeps its beginning and grows no more.
    bool is_full() const { return full_; }

    /// `state_at` must hold from the last point's time to this one.
    void extend(double time, const std::function<State(double)>& state_at);

    /// For a burn: from its last point on, the body has this state.
    void turn(const State& state);

    /// Positions so close together that straight lines between them look smooth.
    std::vector<Vec3> polyline(double until = HUGE_VAL, double from_time = -HUGE_VAL) const;

private:
    bool is_straight(const PathPoint& from, const PathPoint& to) const;
    void reach(const PathPoint& point, const std::function<State(double)>& state_at, int depth);
    void append(const PathPoint& point);

    std::size_t body_;
    std::size_t max_points_;
    double bend_ = 0.03;  ///< Half the turn, in radians, that may lie between two points.
    bool full_ = false;
    std::vector<PathPoint> points_;
};

}  // namespace nebula
