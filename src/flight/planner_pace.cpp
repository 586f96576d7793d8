// How much a pixel of a drag, or a nudge, does to a maneuver.

#include <algorithm>

#include "flight/planner.h"

namespace nebula {
namespace {

// Of the orbit's size and of the miss, for each pixel.
constexpr double most_growth = 0.02;
constexpr double most_miss = 0.03;

constexpr double careful_pixels = 60;
constexpr double fine_share = 0.1;

/// That of the orbit with this state, up to a limit.
double orbit_size(const State& state, double mu, double widest) {
    return std::min(1 / std::abs(2 / length(state.position) - length_squared(state.velocity) / mu),
                    widest);
}

}  // namespace

double Planner::most_for_a_pixel(const Vec3& change, int axis, double dragged) const {
    if (!settings_.slows || spot_.mu == 0) return HUGE_VAL;
    const glm::dmat3 axes = axes_in(maneuver_.frame, spot_.relative);
    const State after{spot_.relative.position, spot_.relative.velocity + axes * change};
    // The share by which the orbit grows, for each unit of speed along the axis.
    const double growth = 2 * orbit_size(after, spot_.mu, spot_.widest) *
                          std::abs(dot(after.velocity, axes[axis])) / spot_.mu;
    // A burn at the target itself, as to brake there, does not aim at it.
    if (!approach_ || approach_->time <= spot_.time ||
        (spot_.reference == aimed_at() &&
         length(spot_.relative.position) < 5 * approach_->distance))
        return most_growth / growth;
    // A change drifts on until the encounter, and more so if it stretches a long orbit.
    const double drift =
        (approach_->time - spot_.time) * std::sqrt(std::max(growth * length(after.velocity), 1.0));
    // A long drag means to go elsewhere, and must not stall at each pass on the way.
    const double haste =
        std::exp(std::min(std::max(std::abs(dragged) - careful_pixels, 0.0) / 25, 30.0));
    return std::min(most_growth / growth, haste * most_miss * approach_->distance / drift);
}

void Planner::push(int axis, double from_pixel, double to_pixel, double view_height, bool fine) {
    // Fine near zero, large far out, and right in any units.
    const auto unslowed = [&](double drag) {
        return std::copysign(
            1.5 * spot_.circular_speed *
                std::expm1(std::min(std::abs(drag) / (settings_.sensitivity * view_height), 30.0)),
            drag);
    };
    const int parts =
        static_cast<int>(std::min(std::ceil(std::abs(to_pixel - from_pixel)), 4000.0));
    const double part = (to_pixel - from_pixel) / parts;
    Vec3 change = delta_v();
    for (int i = 0; i < parts; ++i) {
        const double most = most_for_a_pixel(change, axis, from_pixel + i * part) * std::abs(part);
        change[axis] += (fine ? fine_share : 1) * std::clamp(unslowed(from_pixel + (i + 1) * part) -
                                                                 unslowed(from_pixel + i * part),
                                                             -most, most);
    }
    set_delta_v(change);
}

void Planner::nudge(std::optional<int> axis, double steps, bool fine) {
    constexpr double pixels = 2;
    if (axis) return push(*axis, 0, pixels * steps, 1200, fine);
    const double speed = std::max(length(spot_.relative.velocity), spot_.circular_speed);
    // The far side of the path swings around with the node.
    const double angle =
        approach_ && settings_.slows && approach_->time > spot_.time
            ? std::min(pixels * most_miss * approach_->distance / length(approach_->ship), degree)
            : degree;
    slide_to(spot_.time +
             steps * (fine ? fine_share : 1) * angle * length(spot_.relative.position) / speed);
}

}  // namespace nebula
