#pragma once

#include <functional>
#include <optional>

#include "simulation/model/system.h"

/// A ship near a planet's true ground. Its states are relative to the planet's center, in the
/// world's axes. `hull` is its radius, and it touches the ground that is right below its center.
namespace nebula {

/// From the planet's center to its ground or water, in a unit direction of its own frame.
double surface_radius(const Body& planet, const Vec3& direction);

/// Of a point in the planet's own frame. It is negative under the surface.
double height_over_surface(const Body& planet, const Vec3& point);

/// Whether a point is near enough for the planet's ground to be built and heeded.
bool is_near_ground(const Body& planet, const Vec3& point);

/// The longest step for which first_touch() stays quick. `push` is the engine's acceleration.
double longest_step_near(const Body& planet, double hull, const State& relative, double push,
                         double time);

/// When a ship first goes under the surface, between two times that may run backwards. `rounding`
/// is that of the positions, by which a ship that has just left may seem to be under it.
std::optional<double> first_touch(const Body& planet, double hull, double start, double end,
                                  const std::function<State(double)>& relative_state,
                                  double rounding);

/// Whether this push, in the world's axes, outweighs a standing ship and takes it clear of the
/// slope.
bool lifts_off(const Body& planet, const State& relative, const Vec3& push, double time);

}  // namespace nebula
