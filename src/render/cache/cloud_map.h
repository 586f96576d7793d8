#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bake/bake_queue.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/settings/planet_settings.h"
#include "render/gl/gl_objects.h"

namespace nebula {

/// A cube map of cloud opacity, which the queue bakes in strips.
class CloudMap : public std::enable_shared_from_this<CloudMap> {
public:
    struct Recipe {
        CloudSettings clouds;
        std::int64_t planet_seed = 0;
        std::size_t size = 0;  ///< A multiple of 32.
        std::shared_ptr<const SeasonalClimate> climate;

        bool operator==(const Recipe&) const = default;
    };

    /// `serial` tells its orders from all others.
    CloudMap(const Recipe& recipe, std::uint64_t serial);

    const Recipe& recipe() const { return recipe_; }
    const std::optional<gl::Texture>& texture() const { return texture_; }

    /// Orders the strips that are still missing.
    void order(double urgency, std::vector<BakeQueue::Order>& orders);

private:
    struct Source;
    void receive(std::size_t strip, const std::vector<std::uint8_t>& bytes);

    Recipe recipe_;
    std::uint64_t serial_;
    std::shared_ptr<Source> source_;
    std::vector<bool> received_;
    std::vector<std::uint8_t> texels_;
    std::optional<gl::Texture> texture_;
};

}  // namespace nebula
