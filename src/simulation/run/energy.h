#pragma once

#include <span>

#include "simulation/model/system.h"

namespace nebula {

struct Energy {
    double total = 0;
    double magnitude = 0;  ///< Kinetic plus the size of potential, for when the total is near 0.
};

/// The part of the energy that involves any of the bodies `among`: their kinetic energy, and their
/// potential energy with each other and with the rest of `massive`.
Energy energy_among(const System& system, std::span<const std::size_t> massive,
                    std::span<const std::size_t> among);

/// Of a massless body around one source, for each unit of its mass.
Energy specific_energy(const System& system, const State& relative, double gm);

}  // namespace nebula
