#pragma once

#include "streaming/patch_tree.h"
#include "streaming/prop_field.h"

namespace nebula {

struct StreamOptions {
    GroundRecipe ground;
    double detail = 1;       ///< A patch is split within so many of its widths.
    double prop_range = 30;  ///< In their own sizes. 0 leaves them out.
    bool small_props = false;
    std::size_t most_patches = 16;  ///< That one update adds by splitting.
    int threads = 0;
};

/// Tells a game which pieces of a planet to add and to drop as its camera moves. Other threads bake
/// them.
class TerrainStream {
public:
    TerrainStream(const std::shared_ptr<const PropCatalog>& catalog, const StreamOptions& options);

    struct Changes {
        std::vector<PiecePointer> added;
        std::vector<PiecePointer> dropped;
        std::size_t missing = 0;
    };

    /// `camera` is in the planet's frame. With `wait` it returns only when nothing is missing. If
    /// it throws, what is shown has not changed.
    Changes update(const Vec3& camera, bool wait, const Progress& progress = {});

private:
    std::size_t follow(const Vec3& camera, std::size_t most_splits);

    PlanetPointer planet_;
    StreamOptions options_;
    PatchTree patches_;
    std::optional<PropField> props_;
    std::vector<PiecePointer> shown_;  ///< Sorted.
    BakeQueue queue_;                  ///< Last, so that its threads stop first.
};

}  // namespace nebula
