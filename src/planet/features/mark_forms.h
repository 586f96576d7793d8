#pragma once

#include "planet/features/mark_set.h"

/// The shapes of the features and strokes. They are part of format 1.
namespace nebula {

struct Formed {
    double height = 0;
    double kept = 1;       ///< How much of the former ground's relief is left.
    bool is_lake = false;  ///< At the touch's level.
};

/// What a mark makes of the ground at one place. Until it is settled it only adds to the ground.
Formed form_ground(const Touch& touch, double ground, std::optional<double> sea_level);

/// From 1 well within a mark to 0 at its outline, for its paint and as a mask.
float presence_at(const Touch& touch);

/// For an island, a continent or a stroke of land or sea: whether the place is within its coast.
bool is_within_coast(const Touch& touch);

}  // namespace nebula
