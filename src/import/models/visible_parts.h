#pragma once

#include "import/models/model_parts.h"

namespace nebula {

/// Removes what a game would not draw up close: hidden parts, and those that are named as colliders
/// or as lower levels of detail. A rule that would leave nothing is not applied.
void keep_visible_parts(std::vector<ModelPart>& parts);

}  // namespace nebula
