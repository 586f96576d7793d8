#pragma once

#include "editing/project/revision.h"

namespace nebula {

/// Turns a game-sized system into a real-sized one, or back. All lengths, all masses and all times
/// are each multiplied by one factor, so that every orbit keeps its shape and the system its
/// future. The heaviest star gets the Sun's radius and mass, or with no star the heaviest planet
/// the Earth's. Numbers that already suit the new units are kept. Throws InputError.
void change_units(Revision& revision, Units units);

}  // namespace nebula
