#include "prediction/path.h"

#include <algorithm>
#include <utility>

namespace nebula {
namespace {

/// Turns of 27 degrees, over which a cubic is within 1/10,000 of a circle's radius.
constexpr double widest_bend = 0.24;

double squared_departure(const PathPoint& from, const PathPoint& to) {
    const double duration = to.time - from.time;
    const Vec3 chord = to.state.position - from.state.position;
    return std::max(length_squared(from.state.velocity * duration - chord),
                    length_squared(to.state.velocity * duration - chord));
}

}  // namespace

Path::Path(std::size_t body, std::size_t max_points, const PathPoint& start)
    : body_(body), max_points_(std::max<std::size_t>(max_points, 8)), points_{start} {}

bool Path::is_straight(const PathPoint& from, const PathPoint& to) const {
    const double chord = length_squared(to.state.position - from.state.position);
    // Where a body turns on the spot, no stretch is straight; but a tiny one cannot be seen.
    return squared_departure(from, to) <=
           bend_ * bend_ * chord + 1e-14 * length_squared(to.state.position);
}

void Path::extend(double time, const std::function<State(double)>& state_at) {
    if (!full_ && time != points_.back().time) reach({time, state_at(time)}, state_at, 0);
}

void Path::turn(const State& state) {
    if (!full_ && points_.size() < max_points_) points_.push_back({points_.back().time, state});
}

void Path::reach(const PathPoint& point, const std::function<State(double)>& state_at, int depth) {
    const double middle = (points_.back().time + point.time) / 2;
    if (depth < 10 && !full_ && middle != point.time && middle != points_.back().time &&
        !is_straight(points_.back(), point)) {
        reach({middle, state_at(middle)}, state_at, depth + 1);
        reach(point, state_at, depth + 1);
        return;
    }
    while (points_.size() == max_points_ && bend_ < widest_bend) {
        bend_ *= 2;
        for (const PathPoint& old : std::exchange(points_, {})) append(old);
    }
    full_ = full_ || points_.size() == max_points_;
    if (!full_) append(point);
}

/// The last point is only the path's head, and moves on for as long as the stretch stays straight.
void Path::append(const PathPoint& point) {
    if (points_.size() > 1 && is_straight(points_[points_.size() - 2], point)) points_.pop_back();
    points_.push_back(point);
}

std::vector<Vec3> Path::polyline(double until, double from_time) const {
    std::vector<Vec3> line{points_.front().state.position};
    const int pieces = static_cast<int>(bend_ / 0.0075);
    for (std::size_t i = 1; i < points_.size() && points_[i - 1].time < until; ++i) {
        const PathPoint& from = points_[i - 1];
        for (int piece = 1; piece <= pieces && from.time != points_[i].time; ++piece) {
            // The last place before that time stands in for it.
            if (std::lerp(from.time, points_[i].time, 1.0 * piece / pieces) <= from_time)
                line.clear();
            line.push_back(hermite(from.state, points_[i].state, points_[i].time - from.time,
                                   1.0 * piece / pieces)
                               .position);
        }
    }
    return line;
}

}  // namespace nebula
