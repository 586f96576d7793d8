#include "streaming/patch_tree.h"

#include <algorithm>

#include "core/math/hash.h"

namespace nebula {
namespace {

TileKey parent_patch(const TileKey& key) {
    return {key.face, key.level - 1, key.column / 2, key.row / 2};
}

/// With all that must be split before it.
void want_split(const TileKey& key, std::set<TileKey>& wanted) {
    if (!wanted.insert(key).second || key.level == 0) return;
    for (int edge = 0; edge < 4; ++edge) want_split(parent_patch(patch_beside(key, edge)), wanted);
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

/// From its nearest part, in its own widths.
double PatchTree::spans_away(const TileKey& key, const Vec3& camera) const {
    const Piece& piece = *baked_.at(key);
    return std::max(distance(camera, piece.origin) - piece.reach, 0.0) /
           (recipe_.radius * patch_span(key.level));
}

void PatchTree::find_wanted(const TileKey& key, const Vec3& camera,
                            std::set<TileKey>& wanted) const {
    // One that is split stays so a little farther, so that a camera at the limit causes no flicker.
    if (key.level >= recipe_.deepest_level || !baked_.contains(key) ||
        spans_away(key, camera) > detail_ * (split_.contains(key) ? 1.1 : 0.9))
        return;
    want_split(key, wanted);
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter)
        find_wanted(key.child(quarter), camera, wanted);
}

bool PatchTree::can_split(const TileKey& key) const {
    for (int edge = 0; edge < 4 && key.level > 0; ++edge) {
        if (!split_.contains(parent_patch(patch_beside(key, edge)))) return false;
    }
    return true;
}

/// Returns whether it is baked.
bool PatchTree::need(const TileKey& key, double urgency, std::vector<BakeQueue::Order>& orders) {
    if (baked_.contains(key)) return true;
    const auto work = [this, key](const Progress&) -> BakeQueue::Delivery {
        return [this, key,
                piece = std::make_shared<Piece>(bake_ground_piece(*planet_, key, recipe_))] {
            baked_.try_emplace(key, piece);
        };
    };
    orders.push_back({hash(hash(key.face, key.level), std::uint64_t{key.column} << 32U | key.row),
                      urgency, work});
    return false;
}

std::size_t PatchTree::follow(const Vec3& camera, std::size_t most_splits,
                              std::vector<BakeQueue::Order>& orders) {
    std::size_t missing = 0;
    for (std::uint32_t face = 0; face < face_count; ++face)
        missing += need({face}, HUGE_VAL, orders) ? 0 : 1;
    if (missing > 0) return missing;

    std::set<TileKey> wanted;
    for (std::uint32_t face = 0; face < face_count; ++face) find_wanted({face}, camera, wanted);
    // Both sets hold all that their members need, so what they share does too.
    std::erase_if(split_, [&](const TileKey& key) { return !wanted.contains(key); });
    std::erase_if(baked_, [&](const auto& entry) {
        return entry.first.level > 0 && !wanted.contains(parent_patch(entry.first));
    });

    std::vector<TileKey> waiting;
    std::ranges::set_difference(wanted, split_, std::back_inserter(waiting));
    std::ranges::stable_sort(waiting, {}, &TileKey::level);
    for (const TileKey& key : waiting) {
        // The nearest first, and of those the coarsest.
        const double urgency =
            (baked_.contains(key) ? -spans_away(key, camera) : -1) - 0.02 * key.level;
        bool is_ready = true;
        for (std::uint32_t quarter = 0; quarter < 4; ++quarter)
            is_ready = need(key.child(quarter), urgency, orders) && is_ready;
        if (is_ready && most_splits > 0 && baked_.contains(key) && can_split(key)) {
            split_.insert(key);
            --most_splits;
        } else {
            missing += 4;
        }
    }
    return missing;
}

void PatchTree::list_shown(std::vector<PiecePointer>& shown) const {
    if (baked_.size() < face_count) return;
    for (const auto& [key, piece] : baked_) {
        if (!split_.contains(key) && (key.level == 0 || split_.contains(parent_patch(key))))
            shown.push_back(piece);
    }
}

}  // namespace nebula
