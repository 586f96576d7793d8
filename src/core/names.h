#pragma once

#include <string>

#include "core/math/hash.h"

namespace nebula {

/// A made-up name of ASCII letters that can be said aloud, such as "Velora".
std::string make_name(Random& random);

}  // namespace nebula
