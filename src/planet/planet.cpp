#include "planet/planet.h"

#include <algorithm>

#include "planet/paint/painter.h"

namespace nebula {

Planet::Planet(PlanetSettings settings, std::shared_ptr<const Shape> shape,
               std::shared_ptr<const Painter> painter)
    : settings_(std::move(settings)),
      shape_(shape ? std::move(shape) : std::make_shared<Shape>(settings_)),
      painter_(painter ? std::move(painter)
                       : std::make_shared<Painter>(settings_.color, settings_.seed, shape_)) {}

bool Planet::is_plain() const {
    const Palette& c = settings_.color;
    return shape_->lowest() == shape_->highest() && !glows() && !c.gas && !c.climate &&
           !settings_.climate && c.biomes.empty() && c.materials.empty() && c.mottling == 0;
}

std::vector<Material> Planet::materials(std::span<const Vec3f> directions, Sea sea) const {
    const GroundSamples ground(*shape_, directions);
    std::vector<Material> found(directions.size());
    painter_->paint(
        {.directions = directions,
         .heights = ground.heights,
         .ejecta = ground.ejecta,
         .drained = sea != Sea::filled,
         .water = std::span(ground.water).first(sea == Sea::drained ? 0 : ground.water.size())},
        found);
    return found;
}

std::vector<Biome> Planet::biomes(std::span<const Vec3f> directions,
                                  std::span<const float> heights) const {
    const std::vector<float> no_ejecta(directions.size());
    const std::vector<InlandWater> water = shape_->geography() != nullptr
                                               ? GroundSamples(*shape_, directions).water
                                               : std::vector<InlandWater>();
    std::vector<Material> painted(directions.size());
    painter_->paint({.directions = directions,
                     .heights = heights,
                     .ejecta = no_ejecta,
                     .textured = false,
                     .water = water},
                    painted);
    std::vector<Biome> found(painted.size());
    std::ranges::transform(painted, found.begin(), &Material::biome);
    return found;
}

}  // namespace nebula
