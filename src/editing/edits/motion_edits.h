#pragma once

#include "editing/project/revision.h"
#include "simulation/model/osculation.h"

/// Changes to where bodies are, how they move and what they weigh. They are made on a System, so
/// that they serve the authored one and a running one alike. Each throws InputError.
namespace nebula {

using MotionChange = std::function<void(System&)>;

/// Whatever goes around the body goes with it, unless it is the system's center.
void set_state(System& system, std::size_t body, const State& state);

/// Relative to what it goes around, or to the world where that is nothing.
State relative_state(const System& system, std::size_t body);
void set_speed(System& system, std::size_t body, double speed);

void set_mass(System& system, std::size_t body, double mass);

/// Of a body with a radius. It changes the mass.

void set_surface_gravity(System& system, std::size_t body, double gravity);

/// Around its center, in the plane that it moves in. For the heavier of a pair, it is their orbit.
void make_circular(System& system, std::size_t body);

/// Writes what `change` does into the system's file, in the terms that each body has there.
void change_motion(Revision& revision, const MotionChange& change);

/// The body stays where it is, and is given by an `orbit`, or by a position and velocity.
void describe_by_orbit(Revision& revision, std::size_t body);
void describe_by_state(Revision& revision, std::size_t body);

/// Sets a ship down on its primary, right below where it is.
void describe_as_landed(Revision& revision, std::size_t body);

}  // namespace nebula
