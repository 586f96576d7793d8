#pragma once

#include "simulation/swarms/swarm.h"

/// Swarms of stars in balance, around the origin.
namespace nebula {

struct StarWish {
    std::size_t count = 0;
    std::uint64_t seed = 0;
    double mass = 0;
    double radius = 0;
    double gravitational_constant = 0;
    double central_gm = 0;  ///< Of the body in the middle.
    double softening = 0;
};

/// Half of a Plummer sphere's mass is within so many of its scale lengths.
inline constexpr double plummer_half_mass = 1.3047660265041067;

/// Plummer's sphere, drawn as by Aarseth, Hénon and Wielen (1974). `radius` holds half of the mass.
GrainList make_cluster(const StarWish& wish);

/// An exponential disk out to `radius`, in the XY plane, with a bulge and a dark halo.
GrainList make_galaxy(const StarWish& wish);

}  // namespace nebula
