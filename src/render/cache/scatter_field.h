#pragma once

#include <map>
#include <memory>

#include "bake/bake_queue.h"
#include "population/scatter/scatter.h"
#include "render/gl/gl_objects.h"
#include "render/quality.h"
#include "render/view.h"

namespace nebula {

/// One plant or stone, as the shaders take it.
struct ScatterInstance {
    Vec3f offset{0};  ///< In meters, from its block's middle or from the camera.
    float size = 0;
    float color = 0;  ///< 0xRRGGBB.
    float turn = 0;
    float shape = 0;
    float rank = 0;  ///< From 0 to 1. It spreads the distances at which they change or vanish.
};

/// The blocks of scattered props around a camera, which the queue bakes as they come into range.
class ScatterField : public std::enable_shared_from_this<ScatterField> {
public:
    struct Block {
        Vec3 middle{0};    ///< In the planet's frame and radii.
        double reach = 0;  ///< In meters, with the props' own size.
        std::vector<ScatterInstance> instances;
        std::optional<gl::Geometry> geometry;
    };

    struct Layer {
        ScatterKind kind;
        double range = 0;  ///< In meters, for one of the usual size.
        std::vector<const Block*> shown;
        std::map<ScatterBlock, Block> blocks;
    };

    /// `serial` tells its orders from all others.
    ScatterField(std::shared_ptr<const Planet> planet, std::uint64_t serial);

    /// Whether that planet has the same props in the same places.
    bool serves(const Planet& planet) const;

    /// Chooses the blocks to show, orders those that are missing, and drops those left behind.
    void follow(const DrawnBody& body, const Camera& camera, const QualityLevel& quality,
                std::vector<BakeQueue::Order>& orders);

    std::span<const Layer> layers() const { return layers_; }
    std::size_t count() const;

private:
    BakeQueue::Order order(std::size_t layer, const ScatterBlock& block, double share,
                           double urgency);

    std::shared_ptr<const Planet> planet_;
    std::uint64_t serial_;
    std::vector<Layer> layers_;
};

}  // namespace nebula
