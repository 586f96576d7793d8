#pragma once

#include "bake/bake_queue.h"
#include "streaming/ground_piece.h"

namespace nebula {

/// The patch of the same level beyond an edge, from 0 to 3, which may lie on another face.
TileKey patch_beside(const TileKey& key, int edge);

/// Chooses the patches of ground around a camera. Those that are shown cover the planet once, and
/// any two that share an edge are at most one level apart.
class PatchTree {
public:
    PatchTree(PlanetPointer planet, const GroundRecipe& recipe, double detail);
    PatchTree(const PatchTree&) = delete;
    PatchTree& operator=(const PatchTree&) = delete;

    /// Splits at most so many patches, of those whose quarters are baked, and orders what is
    /// missing. Returns how many patches it still wants to show.
    std::size_t follow(const Vec3& camera, std::size_t most_splits,
                       std::vector<BakeQueue::Order>& orders);

    /// None until all six faces are baked.
    void list_shown(ShownPieces& shown) const;

private:
    struct Node {
        TileKey key;
        PiecePointer piece;  ///< Null until it is baked.
        // Its piece's, kept here so that a walk through the tree touches nothing else.
        Vec3 origin{0};
        double reach = 0;
        bool is_split = false;
        std::uint64_t wanted_in = 0;  ///< The last round in which it was to be split.
        std::vector<Node> quarters;   ///< None, or all four.

        void add_quarters();
    };

    /// Without `create`, null if the tree does not go that deep.
    Node* find(const TileKey& key, bool create);
    double spans_away(const Node& node, const Vec3& camera) const;
    void want_split(Node& node);
    void find_wanted(Node& node, const Vec3& camera);
    void prune(Node& node, std::vector<Node*>& waiting) const;
    bool can_split(const Node& node);
    bool need(const Node& node, double urgency, std::vector<BakeQueue::Order>& orders);
    static void list_leaves(const Node& node, ShownPieces& shown);

    PlanetPointer planet_;
    GroundRecipe recipe_;
    double detail_;
    std::array<Node, face_count> faces_;
    std::uint64_t round_ = 0;
};

}  // namespace nebula
