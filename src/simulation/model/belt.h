#pragma once

#include "orbit/state.h"
#include "simulation/model/system.h"

namespace nebula {

struct Rock {
    State state;  ///< Relative to the belt's body.
    double radius = 0;
};

/// From a plane that is tilted so, in degrees, to the world.
Vec3 tilted(const Vec3& v, double inclination, double ascending_node);

/// A rock on its Kepler orbit, from the belt's seed and its own number alone. This is the whole
/// motion of a belt on rails, and the starting point of one made of particles.
Rock rock_on_rails(const Belt& belt, std::size_t index, double time);

double rock_radius(const Belt& belt, std::size_t index);

/// "Main belt #17", counting from 1.
std::string rock_name(const Belt& belt, std::size_t index);

/// Rocks on rails are none.
inline std::size_t particle_count(const Belt& belt) {
    return belt.settings.motion == BeltMotion::particles
               ? static_cast<std::size_t>(belt.settings.count)
               : 0;
}

}  // namespace nebula
