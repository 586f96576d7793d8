#pragma once

#include "core/math/vec.h"

namespace nebula {

/// What a ship that can land is told of a planet. It is immutable. Lengths are in the planet's
/// radii, and directions in its own frame.
class TrueGround {
public:
    TrueGround() = default;
    TrueGround(const TrueGround&) = delete;
    TrueGround& operator=(const TrueGround&) = delete;
    virtual ~TrueGround() = default;

    /// False for gas and stars. Only this is sure to be quick, since the others build the planet.
    virtual bool is_solid() const = 0;

    /// From the center to the higher of ground and water.
    virtual double surface(const Vec3& direction) const = 0;

    /// No surface is farther out.
    virtual double top() const = 0;

    /// The smallest bump that a ship is sure to meet.
    virtual double grain() const = 0;
};

}  // namespace nebula
