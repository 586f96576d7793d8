#pragma once

#include <vector>

#include "scene/document.h"

namespace nebula {

/// Adds the smallest changes to the text that carry out an edit, in whichever of TOML's styles the
/// table was written: under a [header], with dotted keys, or inline in braces.
void plan_edit(const TomlTree& tree, const Edit& edit, std::vector<Splice>& splices);

}  // namespace nebula
