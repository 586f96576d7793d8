#include "streaming/prop_field.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

/// Of one kind, all around the camera.
constexpr double most_streamed = 1e5;

}  // namespace

PropField::PropField(std::shared_ptr<const PropCatalog> catalog, double radius, double range,
                     bool small)
    : catalog_(std::move(catalog)), radius_(radius), range_(range) {
    for (std::size_t number = 0; number < catalog_->kinds().size(); ++number) {
        const ScatterKind& kind = catalog_->kinds()[number];
        if (kind.density == 0 || (kind.is_ground_cover() && !small)) continue;
        const double reach =
            std::min(range * kind.size, std::sqrt(most_streamed / (pi * kind.density))) /
            catalog_->planet().shape().fine()->radius();
        // About three blocks from the camera to the end of the range.
        const double cells = std::clamp(reach / 4 * static_cast<double>(kind.cells), 1.0, 16.0);
        layers_.push_back(
            {number, reach,
             static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(cells)))});
    }
}

PiecePointer PropField::piece_of(std::vector<ListedProp> props) const {
    Piece piece{.props = std::move(props)};
    for (const ListedProp& prop : piece.props)
        piece.origin += prop.position * (radius_ / static_cast<double>(piece.props.size()));
    for (const ListedProp& prop : piece.props)
        piece.reach = std::max(piece.reach, distance(prop.position * radius_, piece.origin) +
                                                1.2 * prop.size * radius_);
    return std::make_shared<Piece>(std::move(piece));
}

BakeQueue::Order PropField::order_scattered(std::size_t layer, const ScatterBlock& block,
                                            double urgency) {
    const auto work = [this, layer, block,
                       kind = layers_[layer].kind](const Progress&) -> BakeQueue::Delivery {
        std::vector<ListedProp> props;
        for (const Scattered& prop :
             scatter(catalog_->planet(), catalog_->kinds()[kind], {&block, 1}))
            props.push_back(catalog_->listed(kind, prop));
        return [this, layer, block, piece = piece_of(std::move(props))] {
            const auto wanted = layers_[layer].blocks.find(block);
            if (wanted == layers_[layer].blocks.end() ||
                std::exchange(wanted->second.is_baked, true))
                return;
            if (!piece->props.empty()) wanted->second.piece = piece;
        };
    };
    const std::uint64_t place = hash(static_cast<std::uint64_t>(block.column * 6 + block.face),
                                     static_cast<std::uint64_t>(block.row));
    return {hash(place, layer), urgency, work};
}

/// Props of like size share a block, which is a cube half as wide as their range.
BakeQueue::Order PropField::order_placed() {
    const auto work = [this](const Progress& progress) -> BakeQueue::Delivery {
        std::map<std::array<double, 4>, std::vector<ListedProp>> cubes;
        for (const ListedProp& prop : catalog_->placed(progress).standing) {
            const double range = std::exp2(std::ceil(std::log2(range_ * prop.size)));
            const Vec3 cube = glm::floor(prop.position * (2 / range));
            if (range > 0) cubes[{range, cube.x, cube.y, cube.z}].push_back(prop);
        }
        std::vector<PlacedBlock> blocks;
        blocks.reserve(cubes.size());
        for (auto& [cube, props] : cubes)
            blocks.push_back({piece_of(std::move(props)), cube[0] * radius_});
        return [this, made = std::move(blocks)] { placed_ = made; };
    };
    return {0, -2, work};
}

void PropField::choose_blocks(Layer& layer, const Vec3& up) const {
    constexpr double slack = 0.15;
    if (layer.center && distance(*layer.center, up) < slack * layer.range) return;
    layer.center = up;
    const ScatterKind& kind = catalog_->kinds()[layer.kind];
    std::erase_if(layer.blocks, [&](const auto& entry) {
        return distance(entry.second.middle, up) >
               (1 + 2 * slack) * layer.range + entry.first.reach(kind);
    });
    for (const ScatterBlock& block : blocks_near(kind, up, (1 + slack) * layer.range, layer.side))
        layer.blocks.try_emplace(block, Sown{block.middle(kind)});
}

std::size_t PropField::follow(const Vec3& camera, double height,
                              std::vector<BakeQueue::Order>& orders) {
    const std::size_t before = orders.size();
    const Vec3 up = direction_of(camera);
    for (std::size_t number = 0; number < layers_.size(); ++number) {
        Layer& layer = layers_[number];
        if (height > (layer.center ? 1.5 : 1.2) * layer.range * radius_) {
            layer.center.reset();
            layer.blocks.clear();
            continue;
        }
        choose_blocks(layer, up);
        for (const auto& [block, sown] : layer.blocks) {
            if (sown.is_baked) continue;
            // After the ground that they stand on, and the largest first.
            const ScatterKind& kind = catalog_->kinds()[layer.kind];
            orders.push_back(order_scattered(
                number, block,
                -0.5 - distance(sown.middle, up) / layer.range - 1 / (1 + kind.size)));
        }
    }
    if (!placed_) {
        orders.push_back(order_placed());
        return orders.size() - before;
    }
    for (PlacedBlock& block : *placed_) {
        const double within = block.range * (block.is_shown ? 1.2 : 1) + block.piece->reach;
        block.is_shown = length_squared(camera - block.piece->origin) < within * within;
    }
    return orders.size() - before;
}

void PropField::list_shown(ShownPieces& shown) const {
    for (const Layer& layer : layers_) {
        for (const auto& [block, sown] : layer.blocks) {
            if (sown.piece) shown.push_back(&sown.piece);
        }
    }
    if (!placed_) return;
    for (const PlacedBlock& block : *placed_) {
        if (block.is_shown) shown.push_back(&block.piece);
    }
}

}  // namespace nebula
