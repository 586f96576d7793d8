#pragma once

#include "presets/draft.h"

namespace nebula {

/// Turns a preset's planet into the character that was wished for, or else one that the seed picks.
/// It keeps the names of the layers. Some presets have only one.
void give_character(Draft& draft, std::string_view preset);

}  // namespace nebula
