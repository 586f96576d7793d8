#pragma once

#include "simulation/making/star_types.h"
#include "simulation/making/system_wishes.h"

namespace nebula {

/// A planet, before its system has a scale.
struct SketchedPlanet {
    double mass = 1;     ///< In Earths.
    double spacing = 1;  ///< Its orbit's size over that of the one before, at the least.
    double eccentricity = 0;
    double inclination = 0;   ///< In degrees.
    std::size_t moons = 0;    ///< It gets fewer if they have no room, but for a family.
    bool has_family = false;  ///< The system is made wide enough for its moons.
};

/// What a kind of system is made of. Distances are in those at which the stars give the Earth's
/// sunlight.
struct SystemSketch {
    SystemKind kind = SystemKind::classic;
    StarType star;
    std::optional<StarType> companion;
    std::optional<double> hole_mass;  ///< In Suns.
    bool has_far_companion = false;   ///< Otherwise the planets go around both.
    bool is_resonant = false;         ///< The spacings are to be kept exactly.
    double innermost = 0.4;
    std::vector<SketchedPlanet> planets;
    std::vector<std::size_t> belts;  ///< Each lies outside the planet with this number.
};

SystemSketch sketch_system(const SystemWishes& wishes, Random& random);

}  // namespace nebula
