#pragma once

#include <string>

#include "core/math/hash.h"

namespace nebula {

/// A kind of star that there really is. Mass, radius and luminosity are in Suns.
struct StarType {
    const char* name = "G2 V";
    double mass = 1;
    double radius = 1;
    double temperature = 5772;  ///< In kelvins.

    double luminosity() const;
};

/// One on the main sequence, with a mass between these.
StarType dwarf_star(Random& random, double least_mass, double most_mass);

StarType red_giant(Random& random);

}  // namespace nebula
