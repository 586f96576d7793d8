#pragma once

#include <span>

#include "planet/geography/land/plates.h"

namespace nebula {

/// What the edges of plates do to one place. Heights are in meters.
struct EdgeForms {
    float inland = 0;  ///< In km, added to the distance from the coast.
    float range = 0;   ///< Of mountain chains.
    float plateau = 0;
    float arc = 0;  ///< From 0 to 1, on a line of volcanic islands.
    float trench = 0;
    float rift = 0;       ///< From 0 to 1, on its floor.
    float shoulder = 0;   ///< Of the swell around a rift.
    float active = 0;     ///< From 0 to 1, where a coast has no room for a shelf.
    float sea_floor = 0;  ///< Its depth, by its age.
};

/// Noise around 0 at the place, which keeps one stretch of an edge from looking like the next.
struct EdgeVariety {
    float width = 0;
    float height = 0;
    float folds = 0;
};

EdgeForms forms_at(const Plates& plates, const Vec3f& place, std::span<const PlateContact> contacts,
                   const EdgeVariety& variety);

/// 1 at 0, falling smoothly to 0 at -1 and 1.
inline float bell(float x) {
    const float rest = std::max(1 - x * x, 0.0F);
    return rest * rest;
}

}  // namespace nebula
