#pragma once

#include "export/model/export_options.h"
#include "export/model/parts/part_sink.h"

namespace nebula {

struct GroundParts {
    const SurfaceMesh* terrain = nullptr;  ///< Null for none.
    std::optional<std::size_t> ocean_resolution;
    MeshStyle style = MeshStyle::textured;
    std::size_t tile_size = 0;
    bool shines = false;
    bool bare = false;  ///< Only the shape.
};

/// Terrain and ocean. Textured, they share pictures of what is seen from above, so the shore is as
/// fine as the texture wherever the two meshes may cross.
void add_ground(const Planet& planet, const GroundParts& parts, const PartSink& sink,
                const Progress& progress);

}  // namespace nebula
