#pragma once

#include <map>

#include "bake/bake_queue.h"
#include "streaming/piece.h"

namespace nebula {

/// Chooses the blocks of props around a camera: each kind out to so many times its size.
class PropField {
public:
    PropField(std::shared_ptr<const PropCatalog> catalog, double radius, double range, bool small);
    PropField(const PropField&) = delete;
    PropField& operator=(const PropField&) = delete;

    /// `height` is the camera's over the ground. Returns how many blocks are missing.
    std::size_t follow(const Vec3& camera, double height, std::vector<BakeQueue::Order>& orders);

    void list_shown(ShownPieces& shown) const;

private:
    struct Sown {
        Vec3 middle{0};
        bool is_baked = false;
        PiecePointer piece;  ///< Null if nothing grows there.
    };

    struct Layer {
        std::size_t kind = 0;
        double range = 0;  ///< In radii.
        std::int64_t side = 1;
        std::optional<Vec3> center;  ///< Around which its blocks were chosen.
        std::map<ScatterBlock, Sown> blocks;
    };

    struct PlacedBlock {
        PiecePointer piece;
        double range = 0;
        bool is_shown = false;
    };

    void choose_blocks(Layer& layer, const Vec3& up) const;
    BakeQueue::Order order_scattered(std::size_t layer, const ScatterBlock& block, double urgency);
    BakeQueue::Order order_placed();
    PiecePointer piece_of(std::vector<ListedProp> props) const;

    std::shared_ptr<const PropCatalog> catalog_;
    double radius_;
    double range_;
    std::vector<Layer> layers_;
    std::optional<std::vector<PlacedBlock>> placed_;
};

}  // namespace nebula
