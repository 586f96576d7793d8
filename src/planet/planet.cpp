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
    return shape_->lowest() == shape_->highest() && shape_->fine() == nullptr &&
           shape_->features() == nullptr && !glows() && !c.gas && !c.climate &&
           !settings_.climate && c.biomes.empty() && c.materials.empty() && c.mottling == 0;
}

std::vector<Material> Planet::materials(std::span<const Vec3f> directions, Sea sea,
                                        double footprint) const {
    return materials(std::vector<Vec3>(directions.begin(), directions.end()),
                     GroundSamples(*shape_, directions, footprint), sea, footprint);
}

std::vector<Material> Planet::materials(std::span<const Vec3> directions,
                                        const GroundSamples& ground, Sea sea, double footprint,
                                        std::span<const Vec3f> normals) const {
    const bool fine = shape_->fine() != nullptr;
    std::vector<Vec3f> own_normals(fine && normals.empty() ? directions.size() : 0);
    if (!own_normals.empty()) shape_->local_normals(directions, own_normals, footprint);
    const std::vector<Vec3f> narrowed(directions.begin(), directions.end());
    std::vector<Material> found(directions.size());
    painter_->paint(
        {.directions = narrowed,
         .heights = ground.heights,
         .ejecta = ground.ejecta,
         .footprint = fine ? static_cast<float>(std::min(footprint, 0.002)) : 0,
         .drained = sea != Sea::filled,
         .water = std::span(ground.water).first(sea == Sea::drained ? 0 : ground.water.size()),
         .normals = normals.empty() ? own_normals : normals,
         .lies = ground.lies},
        found);
    return found;
}

std::vector<Biome> Planet::biomes(std::span<const Vec3f> directions,
                                  std::span<const float> heights) const {
    std::vector<Material> painted(directions.size());
    if (shape_->has_inland_water() || shape_->fine() != nullptr) {
        painted = materials(directions);
    } else {
        const std::vector<float> no_ejecta(directions.size());
        painter_->paint(
            {.directions = directions, .heights = heights, .ejecta = no_ejecta, .textured = false},
            painted);
    }
    std::vector<Biome> found(painted.size());
    std::ranges::transform(painted, found.begin(), &Material::biome);
    return found;
}

}  // namespace nebula
