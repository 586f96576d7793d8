#pragma once

#include <map>
#include <set>

#include "bake/bake_queue.h"
#include "streaming/ground_piece.h"

namespace nebula {

/// The patch of the same level beyond an edge, from 0 to 3, which may lie on another face.
TileKey patch_beside(const TileKey& key, int edge);

/// Chooses the patches of ground around a camera. Those that are shown cover the planet once, and
/// any two that share an edge are at most one level apart.
class PatchTree {
public:
    PatchTree(PlanetPointer planet, const GroundRecipe& recipe, double detail)
        : planet_(std::move(planet)), recipe_(recipe), detail_(detail) {}
    PatchTree(const PatchTree&) = delete;
    PatchTree& operator=(const PatchTree&) = delete;

    /// Splits at most so many patches, of those whose quarters are baked, and orders what is
    /// missing. Returns how many patches it still wants to show.
    std::size_t follow(const Vec3& camera, std::size_t most_splits,
                       std::vector<BakeQueue::Order>& orders);

    /// None until all six faces are baked.
    void list_shown(std::vector<PiecePointer>& shown) const;

private:
    double spans_away(const TileKey& key, const Vec3& camera) const;
    void find_wanted(const TileKey& key, const Vec3& camera, std::set<TileKey>& wanted) const;
    bool can_split(const TileKey& key) const;
    bool need(const TileKey& key, double urgency, std::vector<BakeQueue::Order>& orders);

    PlanetPointer planet_;
    GroundRecipe recipe_;
    double detail_;
    std::map<TileKey, PiecePointer> baked_;
    std::set<TileKey> split_;
};

}  // namespace nebula
