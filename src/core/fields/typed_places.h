#pragma once

#include <string_view>

#include "core/math/vec.h"

namespace nebula {

/// From "LON,LAT" in degrees, or "X,Y,Z". Throws InputError with a message that fits after "X is
/// ...; ".
Vec3 parse_direction(std::string_view text);

}  // namespace nebula
