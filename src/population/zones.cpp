#include "population/zones.h"

#include "core/math/hash.h"

namespace nebula {

std::uint64_t population_seed(const PlanetSettings& planet) {
    const auto own = static_cast<std::uint64_t>(planet.population ? planet.population->seed : 0);
    return hash(hash(static_cast<std::uint64_t>(planet.seed), own), 900);
}

Zones::Zones(const PlanetSettings& planet) {
    const PopulationSettings usual;
    const PopulationSettings& population = planet.population ? *planet.population : usual;
    for (std::size_t i = 0; i < fields_.size(); ++i)
        fields_[i] = {hash(population_seed(planet), i), population.zone_frequency, 2, 0.35};
    bias_ = population.zone_bias;
}

std::array<std::uint8_t, batch_size> Zones::at(const PointBatch& points) const {
    const std::array values{fields_[0](points), fields_[1](points), fields_[2](points)};
    std::array<std::uint8_t, batch_size> zones{};
    for (std::size_t i = 0; i < points.count; ++i) {
        const Vec3f v = Vec3f(values[0][i], values[1][i], values[2][i]) + bias_;
        zones[i] = v.x >= v.y && v.x >= v.z ? 1 : v.y >= v.z ? 2 : 3;
    }
    return zones;
}

}  // namespace nebula
