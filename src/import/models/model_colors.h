#pragma once

#include "core/color.h"
#include "import/models/model_parts.h"

/// The colors that a user's model brings along.
namespace nebula {

/// Whether someone chose colors for it. The grays that programs give a new material do not count.
bool is_painted(const ModelMesh& mesh);

/// For each corner of each triangle; or none, if the file says nothing of its colors. A texture
/// gives its mean over the triangle, which for a palette is exact.
std::vector<Color> own_colors(const ModelMesh& mesh);

}  // namespace nebula
