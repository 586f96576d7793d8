#pragma once

#include "import/unity/unity_asset.h"
#include "planet/settings/palette.h"

namespace nebula {

Color unity_color(const UnityNode& node);

using UnityGradient = std::pair<Gradient, Blend>;

/// The same colors in our terms. `reversed` is for the sea, which Unity colors from the bottom up.
UnityGradient unity_gradient(const UnityNode& node, bool reversed = false);

}  // namespace nebula
