#pragma once

#include "presets/draft.h"

namespace nebula {

/// In meters. A smaller planet keeps the proportions of a game's.
inline constexpr double least_true_radius = 500;

/// Whether a world of this kind and size has been shaped by plates and rivers.
bool has_true_geography(std::string_view preset, double radius);

/// Gives a finished planet's relief, air, clouds and waves the sizes that they would really have,
/// where those are less than the preset's own. It also gets a ground to stand on, with plants and
/// stones.
void bring_to_true_scale(Draft& draft, std::string_view preset);

}  // namespace nebula
