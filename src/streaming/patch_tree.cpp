#include "streaming/patch_tree.h"

#include <algorithm>
#include <utility>

#include "core/math/hash.h"

namespace nebula {
namespace {

TileKey parent_patch(const TileKey& key) {
    return {key.face, key.level - 1, key.column / 2, key.row / 2};
}

}  // namespace

TileKey patch_beside(const TileKey& key, int edge) {
    // On a cube whose patches are 2 wide, so that their middles are at whole numbers.
    const int half = 1 << key.level;
    const CubeFace& from = cube_faces[key.face];
    const glm::ivec3 outward = (edge < 2 ? from.right : from.up) * (edge % 2 == 0 ? 1 : -1);
    glm::ivec3 middle = from.normal * half +
                        from.right * (2 * static_cast<int>(key.column) + 1 - half) +
                        from.up * (2 * static_cast<int>(key.row) + 1 - half) + 2 * outward;
    const auto along = [&](const glm::ivec3& axis) {
        return middle.x * axis.x + middle.y * axis.y + middle.z * axis.z;
    };
    std::size_t face = key.face;
    if (along(outward) > half) {
        middle -= outward + from.normal;
        face = face_of(outward);
    }
    const auto index = [&](const glm::ivec3& axis) {
        return static_cast<std::uint32_t>((along(axis) + half) / 2);
    };
    return {static_cast<std::uint32_t>(face), key.level, index(cube_faces[face].right),
            index(cube_faces[face].up)};
}

PatchTree::PatchTree(PlanetPointer planet, const GroundRecipe& recipe, double detail)
    : planet_(std::move(planet)), recipe_(recipe), detail_(detail) {
    for (std::uint32_t face = 0; face < face_count; ++face) faces_[face].key = {face};
}

void PatchTree::Node::add_quarters() {
    if (quarters.empty())
        quarters = {{key.child(0)}, {key.child(1)}, {key.child(2)}, {key.child(3)}};
}

PatchTree::Node* PatchTree::find(const TileKey& key, bool create) {
    Node* node = &faces_[key.face];
    for (std::uint32_t shift = key.level; shift-- > 0;) {
        if (node->quarters.empty() && !create) return nullptr;
        node->add_quarters();
        node = &node->quarters[(key.column >> shift & 1U) + 2 * (key.row >> shift & 1U)];
    }
    return node;
}

/// From its nearest part, in its own widths.
double PatchTree::spans_away(const Node& node, const Vec3& camera) const {
    return std::max(distance(camera, node.origin) - node.reach, 0.0) /
           (recipe_.radius * patch_span(node.key.level));
}

/// With all that must be split before it.
void PatchTree::want_split(Node& node) {
    if (std::exchange(node.wanted_in, round_) == round_) return;
    node.add_quarters();
    for (int edge = 0; edge < 4 && node.key.level > 0; ++edge)
        want_split(*find(parent_patch(patch_beside(node.key, edge)), true));
}

void PatchTree::find_wanted(Node& node, const Vec3& camera) {
    // One that is split stays so a little farther, so that a camera at the limit causes no flicker.
    if (node.key.level >= recipe_.deepest_level || !node.piece ||
        spans_away(node, camera) > detail_ * (node.is_split ? 1.1 : 0.9))
        return;
    want_split(node);
    for (Node& quarter : node.quarters) find_wanted(quarter, camera);
}

/// What is split and what is wanted each hold all that their members need, so what they share does
/// too.
void PatchTree::prune(Node& node, std::vector<Node*>& waiting) const {
    if (node.wanted_in != round_) {
        node.is_split = false;
        node.quarters = std::vector<Node>();
    } else if (!node.is_split) {
        waiting.push_back(&node);
    }
    for (Node& quarter : node.quarters) prune(quarter, waiting);
}

bool PatchTree::can_split(const Node& node) {
    for (int edge = 0; edge < 4 && node.key.level > 0; ++edge) {
        if (!find(parent_patch(patch_beside(node.key, edge)), true)->is_split) return false;
    }
    return node.piece != nullptr;
}

/// Returns whether it is baked.
bool PatchTree::need(const Node& node, double urgency, std::vector<BakeQueue::Order>& orders) {
    if (node.piece) return true;
    const TileKey key = node.key;
    const auto work = [this, key](const Progress&) -> BakeQueue::Delivery {
        return [this, key,
                piece = std::make_shared<Piece>(bake_ground_piece(*planet_, key, recipe_))] {
            if (Node* home = find(key, false); home != nullptr && !home->piece)
                std::tie(home->piece, home->origin, home->reach) =
                    std::tie(piece, piece->origin, piece->reach);
        };
    };
    orders.push_back({hash(hash(key.face, key.level), std::uint64_t{key.column} << 32U | key.row),
                      urgency, work});
    return false;
}

std::size_t PatchTree::follow(const Vec3& camera, std::size_t most_splits,
                              std::vector<BakeQueue::Order>& orders) {
    std::size_t missing = 0;
    for (const Node& face : faces_) missing += need(face, HUGE_VAL, orders) ? 0 : 1;
    if (missing > 0) return missing;

    ++round_;
    for (Node& face : faces_) find_wanted(face, camera);
    std::vector<Node*> waiting;
    for (Node& face : faces_) prune(face, waiting);
    std::ranges::stable_sort(waiting, {}, [](const Node* node) { return node->key.level; });
    for (Node* node : waiting) {
        // The nearest first, and of those the coarsest.
        const double urgency =
            (node->piece ? -spans_away(*node, camera) : -1) - 0.02 * node->key.level;
        bool is_ready = true;
        for (const Node& quarter : node->quarters)
            is_ready = need(quarter, urgency, orders) && is_ready;
        node->is_split = is_ready && most_splits > 0 && can_split(*node);
        node->is_split ? void(--most_splits) : void(missing += 4);
    }
    return missing;
}

void PatchTree::list_leaves(const Node& node, ShownPieces& shown) {
    if (!node.is_split) return shown.push_back(&node.piece);
    for (const Node& quarter : node.quarters) list_leaves(quarter, shown);
}

void PatchTree::list_shown(ShownPieces& shown) const {
    if (round_ == 0) return;
    for (const Node& face : faces_) list_leaves(face, shown);
}

}  // namespace nebula
