#pragma once

#include "orbit/state.h"

/// What two bodies that gravity holds together do to each other, by the scaling laws of Leinhardt
/// and Stewart (2012, ApJ 745, 79). They are part of format 1.
namespace nebula {

struct Lump {
    double mass = 0;
    double radius = 0;
};

struct Impact {
    Lump target;  ///< The heavier.
    Lump projectile;
    State relative;  ///< The projectile's, as they touch.
    double gravitational_constant = 0;
    double strength = 0;  ///< Their c*: about 1.9 for planets, and 5 for asteroids.
    /// At which the laws take the bodies' size: water's in SI. With 0, their own.
    double reference_density = 0;
};

struct ImpactOutcome {
    bool runs_on = false;  ///< The projectile only grazes the target, which keeps its mass.
    double remnant = 0;    ///< The largest piece left of both; or if it runs on, of the projectile.
    double debris = 0;     ///< The rest.
    double escape_speed = 0;  ///< From both as one body.
};

ImpactOutcome outcome_of(const Impact& impact);

}  // namespace nebula
