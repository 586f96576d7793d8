#pragma once

#include "planet/planet.h"

namespace nebula {

/// A landmark or a feature, as something to look at. It is in the planet's frame and radii.
struct Sight {
    Vec3 middle{0, 0, 1};
    double size = 0;  ///< From its middle to its edge.
};

/// Throws InputError if the planet has no landmark or feature of this name.
Sight sight_named(const Planet& planet, const std::string& name);
Sight sight_of(const Planet& planet, const LandmarkSettings& landmark);
Sight sight_of(const Planet& planet, const FeatureSettings& feature);

/// Where a camera has a sight in full view.
struct Visit {
    Vec3 from{0, 0, 1};
    double altitude = 0;  ///< Above the surface there, in radii.
    double heading = 0;   ///< In degrees, as is the next.
    double pitch = 0;
};

/// It looks about this way, in degrees east of north.
Visit visit(const Planet& planet, const Sight& sight, double heading = 0);

}  // namespace nebula
