#include "bake/place_facts.h"

#include "core/math/places.h"
#include "planet/geography/geography.h"

namespace nebula {

std::optional<PlaceFacts::Water> PlaceFacts::water(std::size_t place) const {
    const InlandWater inland = ground_.water_at(place);
    const float surface = planet_.shape().surface(ground_.heights[place], inland);
    if (planet_.shape().is_sea(surface)) return Water{Water::Kind::sea, surface};
    if (!(surface > ground_.heights[place])) return std::nullopt;
    return Water{inland.is_lake ? Water::Kind::lake : Water::Kind::river, surface};
}

std::vector<float> PlaceFacts::slopes() const {
    std::vector<Vec3f> normals(directions_.size());
    planet_.shape().local_normals(directions_, normals);
    std::vector<float> slopes(normals.size());
    for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = slope_of(normals[i], directions_[i]);
    return slopes;
}

std::vector<Biome> PlaceFacts::biomes() const {
    std::vector<Biome> biomes(directions_.size());
    std::ranges::transform(planet_.materials(directions_, ground_, Sea::filled, 0), biomes.begin(),
                           &Material::biome);
    return biomes;
}

std::vector<std::size_t> PlaceFacts::plates() const {
    const Geography* geography = planet_.shape().geography();
    if (geography == nullptr || !geography->has_plates()) return {};
    const auto spots =
        geography->spots_at(std::vector<Vec3f>(directions_.begin(), directions_.end()));
    std::vector<std::size_t> plates(directions_.size());
    for (std::size_t i = 0; i < plates.size(); ++i)
        plates[i] = std::size_t{geography->plate_at(spots[i])} + 1;
    return plates;
}

ClimateYear PlaceFacts::year(std::size_t place) const {
    const Shape& shape = planet_.shape();
    return shape.climate()->year_at(place_of_direction(Vec3f(directions_[place])),
                                    shape.altitude(ground_.heights[place]));
}

std::string_view PlaceFacts::koppen(std::size_t place, const ClimateYear& year) const {
    return planet_.shape().is_sea(ground_.heights[place])
               ? ""
               : koppen_class(year, directions_[place].z > 0).code;
}

}  // namespace nebula
