#pragma once

#include <filesystem>

#include "scene/sources.h"

namespace nebula {

inline constexpr std::size_t max_model_triangles = 200000;

/// Reads the visible parts of an OBJ, glTF, GLB or FBX as one mesh. A part that does not keep its
/// own colors has the swatch that its material is named for; or else, if each of its triangles
/// keeps to one eighth of its first UV set, the basic swatch of that row from the top; or else
/// `fallback`. Throws InputError.
PropMesh read_model(const Sources& sources, const std::filesystem::path& path,
                    const std::vector<std::string>& swatches, std::uint32_t fallback,
                    OwnColors own = OwnColors::unless_named);

}  // namespace nebula
