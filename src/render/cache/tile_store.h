#pragma once

#include <map>
#include <memory>
#include <optional>

#include "bake/bake_queue.h"
#include "bake/tiles/tile.h"
#include "planet/shape/cap_index.h"
#include "render/gl/gl_objects.h"

namespace nebula {

/// A planet and a way of meshing it: what one tree of tiles is made from.
struct TileSource {
    std::shared_ptr<const Planet> planet;
    TileRecipe recipe;
    std::uint64_t serial = 0;       ///< Its own among the sources of a store.
    std::uint64_t mesh_serial = 0;  ///< The same for sources that differ only in their colors.
    bool draft = false;             ///< It has only six roots, with few texels.
};

struct TileGeometry : gl::Geometry {
    TileMesh::Parts parts;
    std::optional<std::array<Vec2f, 4>> heights;
};

/// A tile on the GPU.
struct Tile {
    TileKey key;
    std::shared_ptr<const TileGeometry> geometry;
    gl::Texture color;
    gl::Texture relief;
    std::optional<gl::Texture> glow;
    std::optional<gl::Texture> cover;
    float datum = 0;
    float unit = 1;
    std::array<Vec2f, 4> heights;  ///< As in TileMaps.
    std::size_t bytes = 0;
    std::uint64_t last_use = 0;
    bool is_stale = false;  ///< It is shown only until it has been baked again.
};

/// Keeps the tiles that have been baked, and drops those unused for longest.
class TileStore {
public:
    struct Filtering {
        bool trilinear = true;
        bool anisotropic = false;
    };
    TileStore(std::size_t budget, const Filtering& filtering)
        : budget_(budget), filtering_(filtering) {}

    /// Null if it has not been delivered. It outlives the next trim(), but perhaps not the one
    /// after.
    const Tile* use(const TileSource& source, const TileKey& key);

    /// The store must outlive the order's delivery.
    BakeQueue::Order order(const TileSource& source, const TileKey& key, double urgency);

    /// Gives one source's tiles to another, which differs from it only within some caps.
    void hand_on(const TileSource& from, const TileSource& to, std::span<const Cap> changed);

    /// Drops tiles that were not used since the last call, until the rest fit the budget.
    void trim();

    /// At least as much as one of its tiles will take.
    static std::size_t tile_bytes(const TileSource& source, const TileKey& key);

    std::size_t budget() const { return budget_; }
    std::size_t bytes() const { return bytes_; }
    std::size_t meshes_built() const { return meshes_built_; }
    bool has_roots(const TileSource& source) const;

private:
    std::shared_ptr<const TileGeometry> known_mesh(const TileSource& source,
                                                   const TileKey& key) const;
    void add(const TileSource& source, const TileKey& key, const std::optional<TileMesh>& mesh,
             const TileMaps& maps);

    std::size_t budget_;
    Filtering filtering_;
    std::map<std::pair<std::uint64_t, TileKey>, Tile> tiles_;
    std::map<std::pair<std::uint64_t, TileKey>, std::weak_ptr<const TileGeometry>> meshes_;
    std::size_t meshes_built_ = 0;
    std::size_t bytes_ = 0;
    std::uint64_t frame_ = 1;
};

}  // namespace nebula
