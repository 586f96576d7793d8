#pragma once

#include "core/math/vec.h"

namespace nebula {

/// One face of the cube around a planet, seen from its center. Places on it run from -1 to 1, and
/// carry on past its edges. Lattices and scattered props are laid out on these.
struct GridFace {
    int number = 0;  ///< +X, -X, +Y, -Y, +Z, -Z.

    int axis() const { return number / 2; }
    double sign() const { return number % 2 == 0 ? 1 : -1; }

    /// How far a direction points toward it.
    double facing(const Vec3& direction) const { return sign() * direction[axis()]; }

    /// For a direction that points toward it.
    Vec2 place_of(const Vec3& direction) const {
        return Vec2(direction[(axis() + 1) % 3], direction[(axis() + 2) % 3]) / facing(direction);
    }

    Vec3 vector_of(const Vec2& across, double outward) const {
        Vec3 vector(0);
        vector[axis()] = sign() * outward;
        vector[(axis() + 1) % 3] = across.x;
        vector[(axis() + 2) % 3] = across.y;
        return vector;
    }

    Vec3 direction_at(const Vec2& place) const { return normalize(vector_of(place, 1)); }
};

}  // namespace nebula
