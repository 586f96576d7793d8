#pragma once

#include <string_view>

#include "presets/draft.h"

namespace nebula {

/// Gives a finished planet the population that suits its preset.
void add_life(Draft& draft, std::string_view preset);

}  // namespace nebula
