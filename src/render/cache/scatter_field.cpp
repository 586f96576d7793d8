#include "render/cache/scatter_field.h"

#include <set>

#include "core/math/hash.h"
#include "planet/ground/fine_ground.h"
#include "population/scatter/lifelike_mesh.h"

namespace nebula {
namespace {

constexpr std::int64_t block_side = 8;

/// Of one kind, all around the camera.
constexpr double most_scattered = 2e6;

ScatterField::Block bake_block(const Planet& planet, const ScatterKind& kind,
                               const ScatterBlock& which, double share) {
    std::vector<Scattered> props = scatter(planet, kind, std::span(&which, 1));
    std::erase_if(props,
                  [&](const Scattered& prop) { return (prop.id >> 8U & 255U) >= 256 * share; });
    const double radius = planet.shape().fine()->radius();
    ScatterField::Block block;
    for (const Scattered& prop : props)
        block.middle += prop.position() / static_cast<double>(props.size());
    block.instances.reserve(props.size());
    for (const Scattered& prop : props) {
        const Vec3 offset = (prop.position() - block.middle) * radius;
        const Vec3f& rgb = prop.color.rgb;
        block.reach = std::max(block.reach, length(offset) + 1.2 * prop.size);
        block.instances.push_back(
            {offset, prop.size,
             static_cast<float>(to_byte(rgb.r) << 16U | to_byte(rgb.g) << 8U | to_byte(rgb.b)),
             prop.turn, static_cast<float>(prop.id % lifelike_shapes),
             static_cast<float>(prop.id >> 16U) / 65536});
    }
    return block;
}

}  // namespace

ScatterField::ScatterField(std::shared_ptr<const Planet> planet, std::uint64_t serial)
    : planet_(std::move(planet)), serial_(serial) {
    for (ScatterKind& kind : scatter_kinds(*planet_)) layers_.emplace_back().kind = std::move(kind);
}

bool ScatterField::serves(const Planet& planet) const {
    return &planet.painter() == &planet_->painter() &&
           same_section(planet.settings(), planet_->settings(), "scatter");
}

BakeQueue::Order ScatterField::order(std::size_t layer, const ScatterBlock& block, double share,
                                     double urgency) {
    // Workers hold the field weakly, since only the drawing thread may destroy its buffers.
    const auto work = [planet = planet_, kind = layers_[layer].kind, field = weak_from_this(),
                       layer, block, share](const Progress&) -> BakeQueue::Delivery {
        return [field, layer, block,
                baked = std::make_shared<Block>(bake_block(*planet, kind, block, share))] {
            const auto wanted = field.lock();
            if (!wanted) return;
            const auto [kept, is_new] =
                wanted->layers_[layer].blocks.try_emplace(block, std::move(*baked));
            if (is_new && !kept->second.instances.empty())
                kept->second.geometry.emplace().add_instances(kept->second.instances);
        };
    };
    const std::uint64_t place = hash(static_cast<std::uint64_t>(block.column * 6 + block.face),
                                     static_cast<std::uint64_t>(block.row));
    return {hash(hash(serial_, layer), place), urgency, work};
}

void ScatterField::follow(const DrawnBody& body, const Camera& camera, const QualityLevel& quality,
                          std::vector<BakeQueue::Order>& orders) {
    const double radius = planet_->shape().fine()->radius();
    const Vec3 eye = (camera.position - body.position) * body.axes / body.radius;
    const double altitude = altitude_over(body, camera.position) * radius;
    const Vec3 up = normalize(eye);
    for (std::size_t number = 0; number < layers_.size(); ++number) {
        Layer& layer = layers_[number];
        const ScatterKind& kind = layer.kind;
        layer.range = std::min(kind.size * camera.focal_length() / quality.least_scatter,
                               std::sqrt(most_scattered / (pi * kind.density)));
        layer.shown.clear();
        std::set<ScatterBlock> near;
        // The ground around may be higher than that below.
        if (altitude < 1.3 * layer.range) {
            for (const ScatterBlock& block :
                 blocks_near(kind, up, layer.range / radius, block_side))
                near.insert(block);
        }
        std::erase_if(layer.blocks, [&](const auto& block) { return !near.contains(block.first); });
        for (const ScatterBlock& block : near) {
            const Vec3 middle = block.middle(kind);
            const double away = distance(middle, up) * radius;
            // Its height is not known yet, and what is beside the picture casts shadows into it.
            const Vec3 offset = middle * (length(eye) * radius - altitude) - eye * radius;
            const double reach = block.reach(kind) * radius + 3 * kind.size;
            const bool seen =
                std::ranges::any_of(std::array{-0.6, -0.3, 0.0, 0.3, 0.6}, [&](double rise) {
                    return camera.sees(body.axes * (offset + middle * (rise * away)) * camera.axes,
                                       reach + 0.1 * away);
                });
            if (!seen) continue;
            const auto found = layer.blocks.find(block);
            if (found == layer.blocks.end()) {
                orders.push_back(order(number, block,
                                       kind.is_ground_cover() ? quality.ground_cover : 1,
                                       1 + 3 / (1 + 8 * away / layer.range)));
            } else if (found->second.geometry) {
                layer.shown.push_back(&found->second);
            }
        }
    }
}

std::size_t ScatterField::count() const {
    std::size_t sum = 0;
    for (const Layer& layer : layers_) {
        for (const Block* block : layer.shown) sum += block->instances.size();
    }
    return sum;
}

}  // namespace nebula
