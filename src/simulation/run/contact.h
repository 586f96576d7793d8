#pragma once

#include <functional>
#include <optional>

#include "orbit/state.h"

/// The exact stage of collision detection: when two spheres first touch along their true path.
namespace nebula {

/// A pair over a stretch of time, which may run backwards. States are one body's less the other's.
struct Encounter {
    double start = 0;
    double end = 0;
    State before;
    State after;
    double distance = 0;  ///< Between the centers, at which they touch.
    double gm = 0;        ///< Of both.
};

/// The sum of the radii; but points count as touching when rounding can no longer tell them apart.
double touching_distance(double radii, const Vec3& position, const Vec3& other_position);

/// From the ends alone. False is certain.
bool may_touch(const Encounter& encounter);

/// Bodies that start just touching and move apart, as at a launch, do not count.
std::optional<double> first_contact(Encounter encounter,
                                    const std::function<State(double)>& relative_state);

}  // namespace nebula
