#pragma once

#include <span>

#include "gravity/forces/forces.h"
#include "simulation/model/system.h"

namespace nebula {

/// `row` is the body's among the sources.
inline Bulge equator_of(const Body& body, std::size_t row = 0) {
    return {row, body.j2 * body.radius * body.radius, body.spin.pole()};
}

struct Energy {
    double total = 0;
    double magnitude = 0;  ///< Kinetic plus the size of potential, for when the total is near 0.
};

/// The part of the energy that involves any of the bodies `among`: their kinetic energy, and their
/// potential energy with each other and with the rest of `massive`.
Energy energy_among(const System& system, std::span<const std::size_t> massive,
                    std::span<const std::size_t> among);

/// How the bodies' pulls on each other are summed.
inline Crowding crowding_of_bodies(const System& system) {
    return {system.gravity == Summation::tree ? system.opening_angle : 0, system.softening};
}

/// Of these bodies, and of the swarms.
Energy total_energy(const System& system, std::span<const std::size_t> massive);

/// Of a massless body around one source, for each unit of its mass.
Energy specific_energy(const System& system, const State& relative, const Body& source);

}  // namespace nebula
