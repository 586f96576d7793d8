#pragma once

#include <filesystem>

#include "planet/prop_mesh.h"

namespace nebula {

inline constexpr std::size_t max_model_triangles = 200000;

/// Reads an OBJ, glTF, GLB or FBX as one mesh. A part has the swatch that its material is named
/// for; or else, if each of its triangles keeps to one eighth of its first UV set, the basic swatch
/// of that row from the top; or else `fallback`. Throws InputError.
PropMesh read_model(const std::filesystem::path& path, const std::vector<std::string>& swatches,
                    std::uint32_t fallback);

}  // namespace nebula
