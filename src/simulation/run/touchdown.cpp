#include "simulation/run/touchdown.h"

#include <algorithm>

#include "core/math/bisect.h"
#include "core/math/places.h"
#include "simulation/run/contact.h"

namespace nebula {
namespace {

/// In radii. A planet is not built for a ship that stays farther out.
constexpr double ground_horizon = 4;

/// Between two looks at the ground, a ship covers this share of its height.
constexpr double stride_share = 1.0 / 3;

double grain_of(const Body& planet) {
    return planet.radius * (planet.ground ? planet.ground->grain() : 1e-5);
}

/// The least time in which a ship can cover a distance.
double time_to_cover(double distance, double speed, double acceleration) {
    return 2 * distance / (speed + std::sqrt(speed * speed + 2 * acceleration * distance));
}

Vec3 ground_normal_at(const Body& planet, const Vec3& up) {
    const glm::dmat3 axes = local_axes(up);
    const auto beside = [&](int axis, double sign) {
        const Vec3 direction =
            normalize(up + axes[axis] * (sign * grain_of(planet) / planet.radius));
        return direction * surface_radius(planet, direction);
    };
    return normalize(cross(beside(0, 1) - beside(0, -1), beside(1, 1) - beside(1, -1)));
}

}  // namespace

double surface_radius(const Body& planet, const Vec3& direction) {
    return planet.radius * (planet.ground ? planet.ground->surface(direction) : 1);
}

double height_over_surface(const Body& planet, const Vec3& point) {
    const double distance = length(point);
    return distance - surface_radius(planet, distance > 0 ? point / distance : Vec3(0, 0, 1));
}

bool is_near_ground(const Body& planet, const Vec3& point) {
    return planet.can_be_landed_on() && length(point) < ground_horizon * planet.radius;
}

double longest_step_near(const Body& planet, double hull, const State& relative, double push,
                         double time) {
    if (!is_near_ground(planet, relative.position)) return HUGE_VAL;
    const auto [point, velocity] = planet.to_own_frame(relative, time);
    return time_to_cover(8 * std::max(height_over_surface(planet, point) - hull, grain_of(planet)),
                         length(velocity), push + surface_gravity(planet));
}

std::optional<double> first_touch(const Body& planet, double hull, double start, double end,
                                  const std::function<State(double)>& relative_state,
                                  double rounding) {
    Encounter encounter{start,
                        end,
                        relative_state(start),
                        relative_state(end),
                        ground_horizon * planet.radius + hull,
                        planet.gm};
    if (!may_touch(encounter)) return std::nullopt;
    encounter.distance = planet.radius * (planet.ground ? planet.ground->top() : 1.0001) + hull;
    const auto among_peaks = first_contact(encounter, relative_state);
    if (!among_peaks) return std::nullopt;

    const double grain = grain_of(planet);
    const double floor = hull - 0.01 * grain - rounding;
    const auto own_state = [&](double time) {
        return planet.to_own_frame(relative_state(time), time);
    };
    const double acceleration =
        surface_gravity(planet) +
        2 * distance(own_state(start).velocity, own_state(end).velocity) / std::abs(end - start);
    for (double clear = *among_peaks, time = clear;;) {
        const auto [point, velocity] = own_state(time);
        const double height = height_over_surface(planet, point);
        if (height < floor)
            return bisect(
                clear, time,
                [&](double between) {
                    return height_over_surface(planet, own_state(between).position) < floor;
                },
                32);
        if (time == end) return std::nullopt;
        clear = time;
        const double stride =
            std::max(time_to_cover(std::max(stride_share * (height - hull), grain),
                                   length(velocity), acceleration),
                     4e-16 * std::abs(time));
        time = stride < std::abs(end - time) ? time + std::copysign(stride, end - start) : end;
    }
}

bool lifts_off(const Body& planet, const State& relative, const Vec3& push, double time) {
    const Vec3& r = relative.position;
    const Vec3 turning = planet.spin.angular_velocity(time);
    const Vec3 net = push - r * (planet.gm / (length_squared(r) * length(r))) -
                     cross(turning, cross(turning, r));
    const glm::dmat3 axes = planet.spin.axes(time);
    return dot(net, r) > 0 && dot(net * axes, ground_normal_at(planet, normalize(r * axes))) > 0;
}

}  // namespace nebula
